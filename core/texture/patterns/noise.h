// POV-Ray's noise. The scene must have its tables.
#pragma once

#include "core/scene/scene.h"

namespace wfrt::inline WFRT_TARGET {

// Generator 0 is the scene's.
WFRT_HD inline int generator_of(const SceneView& scene, int own) {
  return own != 0 ? own : scene.settings.noise_generator;
}

// In [0, 1].
WFRT_HD_NOINLINE Float noise_at(const SceneView& scene, Passed<Double3> point, int generator, Mask active);
// Only the first `components` are computed, which may be 2 or 3.
template <int components = 3>
WFRT_HD_NOINLINE Float3 vector_noise_at(const SceneView& scene, const Double3& point, Mask active);

// The sum over octaves of shape(point, octave).
template <class Shape>
WFRT_INLINE auto sum_octaves(const Turbulence& turbulence, Double3 point, Shape&& shape) {
  decltype(shape(point, 0)) sum{};
  float amplitude = 1;
  WFRT_KEEP_LOOP
  for (int octave = 0; octave < turbulence.octaves; ++octave) {
    sum += shape(point, octave) * amplitude;
    point *= turbulence.lambda;
    amplitude *= turbulence.omega;
  }
  return sum;
}

// POV-Ray's vturbulence.
template <int components = 3>
WFRT_HD Float3 vector_turbulence_at(const SceneView& scene, const Turbulence& turbulence, const Double3& point,
                                    Mask active) {
  return sum_octaves(turbulence, point,
                     [&](const Double3& p, int) { return vector_noise_at<components>(scene, p, active); });
}

WFRT_HD_NOINLINE Float turbulence_at(const SceneView& scene, const Turbulence& turbulence, const Double3& point,
                                     int generator, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
