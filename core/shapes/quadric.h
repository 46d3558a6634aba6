#pragma once

#include "core/shapes/record.h"
#include "core/shapes/roots.h"

namespace wfrt {

// Unbounded curved shapes end at this distance, as in POV-Ray. Rounding would otherwise give far, false hits.
inline constexpr double farthest_root = 1e7;

// Inside where its value is negative.
struct QuadricShape : ShapeRecord {
  Vec3d squares;  // of xx, yy, zz
  Vec3d mixed;    // of xy, xz, yz
  Vec3d linear;
  double constant;

  // The gradient of the terms of second degree.
  WFRT_HD Vec3d bend(Vec3d p) const {
    return squares * p * 2.0 +
           Vec3d{mixed.x * p.y + mixed.y * p.z, mixed.x * p.x + mixed.z * p.z, mixed.y * p.x + mixed.z * p.y};
  }
  WFRT_HD double value(Vec3d p) const { return dot(bend(p) * 0.5 + linear, p) + constant; }

  WFRT_HD bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    const Vec3d bent = bend(ray.origin), d = ray.direction;
    for (const double t : quadratic_roots(0.5 * dot(bend(d), d), 0.5 * dot(bent + linear, d),
                                          dot(bent * 0.5 + linear, ray.origin) + constant)) {
      if (t < farthest_root) nearest.offer(t);
    }
    return nearest.found();
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d point) const { return value(point) < face_tolerance; }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) const {
    return flat_normals(bend(point) + linear);
  }
};

}  // namespace wfrt
