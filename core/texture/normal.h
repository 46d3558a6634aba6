// Normal patterns. A normal is carried into the pattern's space, changed there and carried back.
#pragma once

#include "core/texture/patterns/pattern.h"

namespace wfrt::inline WFRT_TARGET {

// A linear map from scene space into a pattern's, by which normals are carried there and back.
struct BumpFrame {
  Affine3d inward;
  bool keeps_length = false;  // no_bump_scale
  bool of_map = false;        // it is that of a texture map about the normal's texture
};

// The frame within a pattern, given the frame about it.
WFRT_HD_NOINLINE BumpFrame frame_within(const SceneView& scene, const Pattern& pattern, const BumpFrame& about);

// What a normal pattern makes of hit.normal. `point` is in the space about the pattern, and `frame` leads there.
WFRT_HD_NOINLINE Float3 perturbed_normal(const SceneView& scene, Index normal, const Double3& point,
                                         const BumpFrame& frame, const PatternHit& hit, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
