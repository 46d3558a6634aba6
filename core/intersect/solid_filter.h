// A floating-point filter for solids. Most GPUs are slow at double precision, so they first test a simple solid, and
// the CSG tree about it, in single precision with error bounds. Where that is sure, it is what the test in doubles
// finds.
#pragma once

#include "core/math/verdict.h"
#include "core/scene/scene.h"

namespace wfrt {

// Whether the ray has a crossing with the solid that its CSG tree keeps. The scene must have its rounded solids.
WFRT_HD_NOINLINE Verdict filter_solid(const SceneView& scene, Index solid, Passed<Ray> ray);

}  // namespace wfrt
