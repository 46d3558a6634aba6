// The dipole of Jensen et al., "A Practical Model for Subsurface Light Transport", with POV-Ray's parameters.
#pragma once

#include "core/math/fast_math.h"

namespace wfrt::inline WFRT_TARGET {

// For one channel.
struct Dipole {
  Float albedo = 0;
  Float real_depth = 0;      // of the source beneath the surface, which is the mean free path
  Float virtual_height = 0;  // of its mirror image
  Float decay = 0;

  // `reflectance` is that of a thick slab. `least_depth` keeps the source clear of rounding errors.
  WFRT_INLINE static Dipole fitted(Float reflectance, float translucency, Float ior, Float least_depth) {
    constexpr int halvings = 20;
    const Float inner_reflectance = horner(ior, -0.4399F, 0.7099F, -0.3319F, 0.0636F);
    const Float boundary = 4.0F / 3 * (1 + inner_reflectance) / max(1 - inner_reflectance, Float(1e-3F));
    // The reflectance falls as b = sqrt(3 (1 - albedo)) grows.
    float step = 1.7320508F / 2;
    Float b = step;
    for (int n = 0; n < halvings; ++n) {
      step /= 2;
      b += select((1 - b * b / 3) / 2 * (1 + fast_exp(-boundary * b)) * fast_exp(-b) > reflectance, step, -step);
    }
    const Float albedo = max(1 - b * b / 3, Float(0)), depth = max(albedo * translucency, least_depth);
    return {albedo, depth, depth * (1 + boundary), b / depth};
  }

  // The share of the light that enters a unit of area and leaves at this distance from it.
  WFRT_INLINE Float profile(Float squared_distance) const {
    const auto pole = [&](Float z) {
      const Float d = sqrt(squared_distance + z * z);
      return z * (1 + decay * d) * fast_exp(-decay * d) / (d * d * d);
    };
    return albedo * (1 / (4 * pi_f)) * (pole(real_depth) + pole(virtual_height));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
