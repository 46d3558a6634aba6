// Rough elementary functions for shading, where a library's would cost several times as much. T is float or Float.
// Relative errors are about 1e-6 unless stated.
#pragma once

#include "core/math/periodic.h"

namespace wfrt {

// Evaluates c0 + c1 x + c2 x^2 and so on.
template <class T, class... Higher>
WFRT_INLINE T horner(T x, float c0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0)
    return c0;
  else
    return mul_add(horner(x, higher...), x, T(c0));
}

// For x > 0.
template <class T>
WFRT_INLINE T fast_log2(T x) {
  using Bits = LanesLike<T, std::int32_t>;
  constexpr std::int32_t sqrt_half = 0x3f3504f3;
  const Bits exponent = (std::bit_cast<Bits>(x) - sqrt_half) >> 23;
  const auto mantissa = std::bit_cast<T>(std::bit_cast<Bits>(x) - (exponent << 23));
  const T s = (mantissa - 1) / (mantissa + 1);  // for the series of 2 atanh(s) / ln 2
  return mul_add(s, horner(s * s, 2.88539008F, 0.96179669F, 0.57707802F, 0.41219858F), T(exponent));
}

// Gives 0 below 2^-60, which keeps products of its results clear of slow denormal numbers.
template <class T>
WFRT_INLINE T fast_exp2(T x) {
  const T bounded = min(max(T(-60), x), T(127)), whole = round_to_nearest(bounded);
  const T fraction =
      horner(bounded - whole, 1, 0.69314718F, 0.24022651F, 0.05550411F, 0.00961813F, 0.00133336F, 0.00015404F);
  const auto scale = std::bit_cast<T>((LanesLike<T, std::int32_t>(whole) + 127) << 23);
  return select(x > -60, fraction * scale, T(0));
}

template <class T>
WFRT_INLINE T fast_exp(T x) {
  constexpr float log2_e = 1.44269504F;
  return fast_exp2(x * log2_e);
}
template <class T>
WFRT_INLINE Vec3<T> fast_exp(const Vec3<T>& v) {
  return {fast_exp(v.x), fast_exp(v.y), fast_exp(v.z)};
}

// Gives 0 for x <= 0.
template <class T>
WFRT_INLINE T fast_pow(T x, std::type_identity_t<T> exponent) {
  return select(x > 0, fast_exp2(exponent * fast_log2(max(x, T(1e-30F)))), T(0));
}
template <class T>
WFRT_INLINE Vec3<T> fast_pow(const Vec3<T>& v, std::type_identity_t<T> exponent) {
  return {fast_pow(v.x, exponent), fast_pow(v.y, exponent), fast_pow(v.z, exponent)};
}

// For 0 <= x <= 1, to 7e-5 (Abramowitz and Stegun 4.4.45).
template <class T>
WFRT_INLINE T fast_acos(T x) {
  return sqrt(max(1 - x, T(0))) * horner(x, 1.5707288F, -0.2121144F, 0.0742610F, -0.0187293F);
}

// sin(2 pi turns), to 2e-7. `turns` may have double precision.
template <class Real>
WFRT_INLINE LanesLike<Real, float> sin_turns(Real turns) {
  using T = LanesLike<Real, float>;
  const T turn = static_cast<T>(turns - round_to_nearest(turns));
  const T x = 2 * pi_f * copysign(min(abs(turn), 0.5F - abs(turn)), turn);
  return x * horner(x * x, 1, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800);
}
template <class Real>
WFRT_INLINE LanesLike<Real, float> cos_turns(Real turns) {
  return sin_turns(turns + 0.25F);
}

// 0 below `from`, 1 from `to` on, and a cubic between.
template <class T>
WFRT_INLINE T smooth_step(float from, float to, T x) {
  const T s = saturate((x - from) * (1 / max(to - from, 1e-20F)));
  return s * s * (3 - 2 * s);
}

}  // namespace wfrt
