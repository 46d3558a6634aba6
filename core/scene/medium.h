#pragma once

#include "core/math/colour.h"

namespace wfrt {

// With the numbers of POV-Ray's scattering types.
enum class PhaseFunction : std::uint8_t { isotropic = 1, mie_hazy, mie_murky, rayleigh, henyey_greenstein };

// With the numbers of POV-Ray's methods.
enum class MediumMethod : std::uint8_t { random = 1, even, adaptive };

inline constexpr int max_medium_aa_level = 16;

struct MediumSampling {
  MediumMethod method = MediumMethod::adaptive;
  int intervals = 1;
  int samples = 10;        // in each interval
  float lit_share = 0.9F;  // of the intervals, for the stretches within beams of light
  float jitter = 0;
  int aa_level = 3;
  float aa_threshold = 0.1F;
};

// The coefficients are for a density of 1, and a length of 1 in scene space.
struct Medium {
  Rgb emission, scattering, extinction;
  PhaseFunction phase = PhaseFunction::isotropic;
  bool collects_photons = true;
  float eccentricity = 0;
  Range densities;         // the density is the product of these pigments
  Index frame = no_index;  // maps scene space to theirs
  MediumSampling sampling;
};

}  // namespace wfrt
