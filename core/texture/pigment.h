#pragma once

#include "core/texture/patterns/pattern.h"

namespace wfrt::inline WFRT_TARGET {

// `point` is in the space about the pigment.
WFRT_HD_NOINLINE RgbftLanes pigment_at(const SceneView& scene, Index pigment, const Double3& point,
                                       const PatternHit* hit, Mask active);

// Any pattern's value after frequency, phase and wave form. `point` is in the pattern's own space.
WFRT_HD_NOINLINE Float map_position(const SceneView& scene, const Pattern& pattern, const Double3& point,
                                    const PatternHit* hit, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
