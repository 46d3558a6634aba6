// Solids and their CSG trees. Points and rays are in the space of the solids' group.
#pragma once

#include "core/scene.h"

namespace wfrt {

// A solid's face can lie on its box, and rounding must not cull it. A CSG tree keeps no hit outside these bounds.
WFRT_HD inline Bounds3f kept_bounds(const Solid& solid, float margins = 1) {
  return solid.bounds.padded(margins * 1e-5F * largest(max(abs(solid.bounds.low), abs(solid.bounds.high))));
}

// The solid's nearest hit with t_min < t <= t_max that its CSG tree keeps.
WFRT_OUTLINE bool hit_solid(const SceneView& scene, Index solid, const Ray& ray, ShapeHit& hit);
WFRT_OUTLINE bool hit_solid(const SceneView& scene, Index solid, const ShapeRay& ray, ShapeHit& hit);
template <int levels = max_pattern_nesting>
WFRT_OUTLINE bool node_contains(const SceneView& scene, Index node, const Vec3d& point);

}  // namespace wfrt
