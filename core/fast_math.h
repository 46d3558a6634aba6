// Elementary functions with no branches and no tables. Loops over them vectorise, and they give the same bits in every
// lane. Relative errors are about 1e-6 unless stated.
#pragma once

#include <bit>

#include "core/vector.h"

namespace wfrt {

// For |x| < 2^22.
WFRT_HD inline float nearest_whole(float x) {
  constexpr float shift = 12582912.0F;  // 1.5 * 2^23, beside which a float has no room for a fraction
  return (x + shift) - shift;
}

// For x > 0.
WFRT_HD inline float fast_log2(float x) {
  constexpr std::int32_t root_half = 0x3f3504f3;
  const std::int32_t exponent = (std::bit_cast<std::int32_t>(x) - root_half) >> 23;
  const auto mantissa = std::bit_cast<float>(std::bit_cast<std::int32_t>(x) - exponent * (1 << 23));
  const float s = (mantissa - 1) / (mantissa + 1), s2 = s * s;  // the series of 2 atanh(s) / ln 2
  return static_cast<float>(exponent) + s * (2.88539008F + s2 * (0.96179669F + s2 * (0.57707802F + s2 * 0.41219858F)));
}

// Gives 0 below 2^-60, which keeps products of its results clear of slow denormal numbers.
WFRT_HD inline float fast_exp2(float x) {
  const float bounded = clamp(x, -60.0F, 127.0F);
  const float whole = nearest_whole(bounded), f = bounded - whole;
  const float fraction =
      1 + f * (0.69314718F +
               f * (0.24022651F + f * (0.05550411F + f * (0.00961813F + f * (0.00133336F + f * 0.00015404F)))));
  const auto scale = std::bit_cast<float>((static_cast<std::int32_t>(whole) + 127) << 23);
  return x > -60 ? fraction * scale : 0;
}

// Gives 0 for x <= 0.
WFRT_HD inline float fast_pow(float x, float exponent) {
  const float power = fast_exp2(exponent * fast_log2(max(x, 1e-30F)));
  return x > 0 ? power : 0;
}

// For 0 <= x <= 1, to 7e-5 (Abramowitz and Stegun 4.4.45).
WFRT_HD inline float fast_acos(float x) {
  return std::sqrt(max(1 - x, 0.0F)) * (1.5707288F + x * (-0.2121144F + x * (0.0742610F - x * 0.0187293F)));
}

// cos(2 pi turns), to 4e-6.
WFRT_HD inline float fast_cos_turns(float turns) {
  const float x = 2 * pi_f * (0.25F - std::abs(turns - nearest_whole(turns))), x2 = x * x;
  return x * (1 + x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880)))));
}

// 0 below `from`, 1 from `to` on, and a cubic between.
WFRT_HD inline float smooth_step(float from, float to, float x) {
  const float s = clamp((x - from) / max(to - from, 1e-20F), 0.0F, 1.0F);
  return s * s * (3 - 2 * s);
}

}  // namespace wfrt
