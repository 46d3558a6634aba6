// CSG trees. Points and directions are in the space of the solids' group. core/scene/nesting.h declares node_contains.
#pragma once

#include "core/scene/nesting.h"
#include "core/scene/scene.h"

namespace wfrt {

// A solid's face can lie on its box, and rounding must not cull it. A CSG tree keeps no hit outside these bounds.
WFRT_HD inline Bounds3f kept_bounds(const Solid& solid) {
  constexpr float margin = 1e-5F;
  return solid.bounds.padded(margin * max_component(max(abs(solid.bounds.low), abs(solid.bounds.high))));
}

// Faces that are this near to each other at a point count as flush.
template <class T>
WFRT_INLINE T flush_reach(const Vec3<T>& point) {
  return 1e-6F * max_component(abs(point)) + 1e-7F;
}

inline namespace WFRT_TARGET {

// The active lanes in which a point on the surface of a leaf is on the surface of its whole tree.
WFRT_HD_NOINLINE Mask tree_keeps(const SceneView& scene, Index leaf, const Double3& point, const Double3& direction,
                                 Mask active);

}  // namespace WFRT_TARGET
}  // namespace wfrt
