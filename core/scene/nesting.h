// Functions call patterns and pigments, and patterns call functions. Device code cannot recurse, so each side is
// compiled once for each number of `levels` that may still follow: a function calls patterns at its own level, and a
// pattern calls functions one level down. So does an `object` pattern, whose object may be an isosurface.
//
// The three folders that define these cannot include each other, so they are declared here.
#pragma once

#include "core/math/colour.h"

namespace wfrt {

struct SceneView;

// The stages enter patterns at this level, and functions at the one below.
inline constexpr int max_pattern_nesting = 3;
inline constexpr int max_function_depth = max_pattern_nesting;

inline namespace WFRT_TARGET {

// core/texture. The map position of a pattern, after frequency, phase and wave form; and a pigment's colour.
template <int levels>
WFRT_HD_NOINLINE Float nested_pattern_at(const SceneView& scene, Index pattern, const Double3& point, Mask active);
template <int levels>
WFRT_HD_NOINLINE RgbftLanes nested_pigment_at(const SceneView& scene, Index pigment, const Double3& point, Mask active);

// core/function. The value of a function of x, y and z, or of u and v (then the point is <u, v, 0>). Real is Double,
// or at the top level also Float.
template <int levels = max_function_depth - 1, class Real = Double>
WFRT_HD_NOINLINE Real function_at(const SceneView& scene, Index function, Passed<Vec3<Real>> point, Mask active);
// The same for an inner loop. On a GPU each call would save dozens of registers in local memory, so there it is
// inlined.
#ifdef __CUDACC__
WFRT_INLINE Float inlined_function_at(const SceneView& scene, Index function, const Float3& point, Mask active);
#else
WFRT_INLINE Float inlined_function_at(const SceneView& scene, Index function, const Float3& point, Mask active) {
  return function_at(scene, function, point, active);
}
#endif

// core/intersect. The active lanes whose point is inside a node of a CSG tree.
template <int levels = max_pattern_nesting>
WFRT_HD_NOINLINE Mask node_contains(const SceneView& scene, Index node, const Double3& point, Mask active);

}  // namespace WFRT_TARGET
}  // namespace wfrt
