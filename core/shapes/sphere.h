#pragma once

#include "core/shapes/record.h"

namespace wfrt {

// Longitude and latitude, each from 0 to 1.
WFRT_HD inline Vec2d spherical_uv(Vec3d from_centre) {
  return {turn_about_y(from_centre), 0.5 + std::asin(clamp(normalize(from_centre).y, -1.0, 1.0)) / pi};
}

// About the origin.
struct SphereShape : ShapeRecord {
  double radius;

  WFRT_HD bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    return first_end(stretch_in_ball(ray, {}, radius), ray, hit);
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d point) const { return dot(point, point) < square(radius); }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) {
    return flat_normals(point);
  }
  WFRT_HD static Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) { return spherical_uv(point); }
};

}  // namespace wfrt
