#pragma once

#include "core/shapes/record.h"

namespace wfrt {

// In the plane z = 0. Its inside is all that lies behind that plane.
struct DiscShape : ShapeRecord {
  double radius;
  double hole_radius;

  WFRT_HD bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    const double t = -ray.origin.z / ray.direction.z;
    const Vec3d p = ray.at(t);
    const double reach = p.x * p.x + p.y * p.y;
    if (reach <= square(radius) && reach >= square(hole_radius)) nearest.offer(t);
    return nearest.found();
  }
  WFRT_HD static bool contains(const ShapeUse& /*use*/, Vec3d point) { return point.z < 0; }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, Vec3d /*point*/, Index /*part*/) {
    return flat_normals({0, 0, 1});
  }
};

}  // namespace wfrt
