#pragma once

#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// Longitude and latitude, each from 0 to 1.
WFRT_HD inline Vec2d spherical_uv(Vec3d from_centre) {
  return {turn_about_y(from_centre), 0.5 + asin(clamp(normalize(from_centre).y, -1.0, 1.0)) / pi};
}

// About the origin.
struct SphereShape : LaneShape {
  double radius;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const auto inside = interval_in_sphere(crossings.ray, {}, radius);
    crossings.offer(inside.enter, 0, inside.enter <= inside.leave);
    crossings.offer(inside.leave, 0, inside.enter < inside.leave);
  }
  template <class Real>
  WFRT_HD MaskOf<Real> contains(const ShapeUse& /*use*/, const Vec3<Real>& point, Mask /*active*/) const {
    return dot(point, point) < square(radius);
  }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, const Double3& point, UInt /*part*/, Mask /*active*/) {
    return flat_normals(point);
  }
  WFRT_HD static Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) { return spherical_uv(point); }
};

}  // namespace wfrt::inline WFRT_TARGET
