#pragma once

#include "core/shapes/record.h"
#include "core/shapes/roots.h"

namespace wfrt {

// A cone or cylinder about the z axis, from z = 0 to z = 1.
struct ConeShape : ShapeRecord {
  double radius;  // at z = 0
  double flare;   // what the radius gains up to z = 1

  WFRT_HD bool hit(const ShapeUse& use, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    const Vec3d d = ray.direction;
    // Solving from a point near the cone keeps the precision of thin, distant ones.
    const double across = d.x * d.x + d.y * d.y, growth = flare * d.z;
    const double start = -(ray.origin.x * d.x + ray.origin.y * d.y + (radius + flare * ray.origin.z) * growth) /
                         max(across + growth * growth, 1e-300);
    const Vec3d o = ray.at(start);
    const double r = radius + flare * o.z;
    for (const double s :
         quadratic_roots(across - growth * growth, o.x * d.x + o.y * d.y - r * growth, o.x * o.x + o.y * o.y - r * r)) {
      const double z = o.z + s * d.z;
      if (z >= 0 && z <= 1) nearest.offer(start + s, first_wall);
    }
    if (use.capped()) {
      const double per_z = 1 / d.z;
      for (Index cap = low_cap; cap <= high_cap; ++cap) {
        const double t = (cap - ray.origin.z) * per_z;
        if (!nearest.wants(t)) continue;
        const Vec3d p = ray.at(t);
        if (p.x * p.x + p.y * p.y <= square(radius + flare * cap)) nearest.offer(t, cap);
      }
    }
    return nearest.found();
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d p) const {
    return p.z > -face_tolerance && p.z < 1 + face_tolerance &&
           p.x * p.x + p.y * p.y < square(radius + flare * p.z) * (1 + face_tolerance);
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d p, Index part) const {
    if (part != first_wall) return flat_normals({0, 0, part == low_cap ? -1.0 : 1.0});
    return flat_normals({p.x, p.y, -flare * (radius + flare * p.z)});
  }
};

}  // namespace wfrt
