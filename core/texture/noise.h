// POV-Ray's noise. A scene holds the tables for it only if TextureBuilder::need_noise was called.
#pragma once

#include "core/texture/texture.h"

namespace wfrt {

// In [0, 1]. Generator 0 is the scene's.
WFRT_OUTLINE float noise_at(const SceneView& scene, const Vec3d& point, int generator = 0);
WFRT_OUTLINE Vec3f vector_noise_at(const SceneView& scene, const Vec3d& point);
// The sum of octaves of vector noise: vturbulence.
WFRT_OUTLINE Vec3f vector_turbulence_at(const SceneView& scene, const Turbulence& turbulence, const Vec3d& point);
// turbulence_at with a generator of the caller's choice.
WFRT_OUTLINE float scalar_turbulence_at(const SceneView& scene, const Turbulence& turbulence, const Vec3d& point,
                                        int generator);

}  // namespace wfrt
