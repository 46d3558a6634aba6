#pragma once

#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// In the plane z = 0. Its inside is all that lies behind that plane.
struct DiscShape : LaneShape {
  double radius;
  double hole_radius;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const auto t = -crossings.ray.origin.z / crossings.ray.direction.z;
    const auto p = crossings.ray.at(t);
    const auto reach = p.x * p.x + p.y * p.y;
    crossings.offer(t, 0, reach <= square(radius) && reach >= square(hole_radius));
  }
  template <class Real>
  WFRT_HD static MaskOf<Real> contains(const ShapeUse& /*use*/, const Vec3<Real>& point, Mask /*active*/) {
    return point.z < 0;
  }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, const Double3& /*point*/, UInt /*part*/,
                                      Mask /*active*/) {
    return flat_normals<Double>({0, 0, 1});
  }
};

}  // namespace wfrt::inline WFRT_TARGET
