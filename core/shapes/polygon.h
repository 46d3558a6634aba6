#pragma once

#include "core/shapes/outline.h"

namespace wfrt::inline WFRT_TARGET {

// In the plane z = 0.
struct PolygonShape : LaneShape {
  Outline outline;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const Double t = -crossings.ray.origin.z / crossings.ray.direction.z;
    const Double3 p = crossings.ray.at(t);
    const Mask wanted = crossings.wants(t);
    if (any(wanted)) crossings.offer(t, 0, outline.contains(*this, Double2{p.x, p.y}, wanted));
  }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, const Double3& /*point*/, UInt /*part*/,
                                      Mask /*active*/) {
    return flat_normals<Double>({0, 0, 1});
  }
};

}  // namespace wfrt::inline WFRT_TARGET
