// Periodic functions without calls into libm.
#pragma once

#include <bit>

#include "core/vector.h"

namespace wfrt {

// A surface on the boundary of two cells belongs to the upper one.
inline constexpr double cell_nudge = 1e-10;

WFRT_HD inline double frac(double v) { return v - std::floor(v); }
WFRT_HD inline Vec3d floor(Vec3d v) { return {std::floor(v.x), std::floor(v.y), std::floor(v.z)}; }

// NaN gives 0.
template <class T>
WFRT_HD inline T saturate(T v) {
  return v > 0 ? min(v, T{1}) : T{0};
}

// A whole number modulo 2^32. Unlike a cast it is defined for every value.
WFRT_HD inline std::uint32_t wrapped(double whole) {
  return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(whole + 0x1.8p52));
}

// For values below 2^51. It is quicker than floor where the processor has no instruction for that.
WFRT_HD inline double nearest_whole(double v) { return (v + 0x1.8p52) - 0x1.8p52; }

// Never negative.
WFRT_HD inline double modulo(double v, double period) { return v - period * std::floor(v / period); }

// sin(2 pi v), to 2e-7.
WFRT_HD inline float cycle(double v) {
  const auto turn = static_cast<float>(v - nearest_whole(v));
  const float x = 2 * pi_f * std::copysign(min(std::abs(turn), 0.5F - std::abs(turn)), turn);
  const float s = x * x, s2 = s * s;
  return x +
         x * s *
             ((-1.0F / 6 + s * (1.0F / 120)) + s2 * ((-1.0F / 5040 + s * (1.0F / 362880)) - s2 * (1.0F / 39916800)));
}

WFRT_HD inline double triangle_wave(double v) { return 2 * std::abs(v - nearest_whole(v)); }

// The angle of (a, b) in whole turns, from 0 to 1.
WFRT_HD inline double turn_of(double a, double b) { return a == 0 && b == 0 ? 0 : frac(std::atan2(b, a) / (2 * pi)); }

// 0 straight down and 1 straight up.
WFRT_HD inline double elevation_of(double sine) { return 0.5 + std::asin(clamp(sine, -1.0, 1.0)) / pi; }

}  // namespace wfrt
