#pragma once

#include "core/scene/scene.h"

namespace wfrt::inline WFRT_TARGET {

// Carries a point through a pattern's warps, from the space about the pattern into its own.
WFRT_HD_NOINLINE void warp_point(const SceneView& scene, const Pattern& pattern, Double3& point, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
