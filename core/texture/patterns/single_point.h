// Patterns that are mostly look-ups, or whose steps differ from point to point. They are written for one point.
#pragma once

#include "core/math/periodic.h"
#include "core/scene/pattern_parameters.h"
#include "core/scene/scene.h"

namespace wfrt {

WFRT_HD_NOINLINE float pavement_value(const Pattern& pattern, Vec3d point);
WFRT_HD_NOINLINE float tiling_value(const SceneView& scene, const Pattern& pattern, Vec3d point);
WFRT_HD_NOINLINE float density_value(const SceneView& scene, const Pattern& pattern, Vec3d point);

// image.cpp. `uv` is the hit's.
WFRT_HD_NOINLINE Rgbft image_colour(const SceneView& scene, Index image, Vec3d point, Vec2d uv);
// For image_pattern and material_map.
WFRT_HD_NOINLINE float image_value(const SceneView& scene, const Pattern& pattern, Vec3d point, Vec2d uv);
WFRT_HD_NOINLINE Vec3f image_bump(const SceneView& scene, const Pattern& pattern, Vec3d point, Vec3f normal, Vec2d uv);
WFRT_HD_NOINLINE float decoded(ImageCurve curve, float stored);

}  // namespace wfrt
