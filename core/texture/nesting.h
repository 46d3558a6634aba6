// Functions call patterns and pigments, and patterns call functions. Device code cannot recurse, so each side is
// compiled once for each number of `levels` that may still follow: a function calls patterns at its own level, and a
// pattern calls functions one level down. So does an `object` pattern, whose object may be an isosurface.
#pragma once

#include "core/texture/texture.h"

namespace wfrt {

// The stages enter patterns at this level, and functions at the one below.
inline constexpr int max_pattern_nesting = 3;

// The map position of a pattern from TextureBuilder::add_pattern, after frequency, phase and wave form.
template <int levels>
WFRT_OUTLINE float nested_pattern_at(const SceneView& scene, Index pattern, Vec3d point);
template <int levels>
WFRT_OUTLINE Rgbft nested_pigment_at(const SceneView& scene, Index pigment, Vec3d point);
// Defined in core/function, for levels below max_pattern_nesting.
template <int levels>
WFRT_OUTLINE double nested_function_at(const SceneView& scene, Index function, Vec3d point);

}  // namespace wfrt
