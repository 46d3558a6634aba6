#pragma once

#include "core/shapes/outline.h"

namespace wfrt {

// In the plane z = 0.
struct PolygonShape : ShapeRecord {
  Outline outline;

  WFRT_OUTLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    const double t = -ray.origin.z / ray.direction.z;
    const Vec3d p = ray.at(t);
    if (nearest.wants(t) && outline.holds(*this, {p.x, p.y})) nearest.offer(t);
    return nearest.found();
  }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, Vec3d /*point*/, Index /*part*/) {
    return flat_normals({0, 0, 1});
  }
};

}  // namespace wfrt
