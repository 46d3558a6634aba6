// The value of each kind of pattern. Points are in the pattern's own space.
#pragma once

#include "core/scene/pattern_parameters.h"
#include "core/texture/patterns/noise.h"

namespace wfrt::inline WFRT_TARGET {

// What a pattern may know of a hit besides its own point. Skies and functions have none, and pass null.
struct PatternHit {
  Double3 point;  // in scene space
  Double2 uv;
  Float3 normal;  // turned to face the ray
  Float3 direction;
};

// Before frequency, phase and wave form. Not for the kinds that call a function, a pigment or an object.
WFRT_HD_NOINLINE Double raw_value(const SceneView& scene, const Pattern& pattern, const Double3& point,
                                  const PatternHit* hit, Mask active);

// These serve normal patterns too.
WFRT_HD_NOINLINE Float3 quilt_vector(const Pattern& pattern, const Double3& point);
struct WaveSum {
  Float height = 0;
  Float3 slope;
};
// The mean over the sources of `ripples` or `waves`.
WFRT_HD_NOINLINE WaveSum wave_sum(const SceneView& scene, const Pattern& pattern, const Double3& point);

// list_patterns.cpp: a place in a list.
WFRT_HD_NOINLINE Int brick_index(const BrickParameters& brick, const Double3& point);
WFRT_HD_NOINLINE Int cube_face_index(const Double3& point);
WFRT_HD_NOINLINE Int hexagon_index(const Double3& point);
WFRT_HD_NOINLINE Int square_index(const Double3& point);
WFRT_HD_NOINLINE Int triangular_index(const Double3& point);

// fractal.cpp
WFRT_HD_NOINLINE Double fractal_value(const Pattern& pattern, const Double3& point, Mask active);

// crackle.cpp
WFRT_HD_NOINLINE Float crackle_value(const SceneView& scene, const Pattern& pattern, const Double3& point, Mask active);
WFRT_HD_NOINLINE Double3 nearest_site(const SceneView& scene, const Double3& point, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
