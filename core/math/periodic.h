// Rounding, and periodic functions. T is a plain number or has lanes.
#pragma once

#include "core/math/vector.h"

namespace wfrt {

// A surface on the boundary of two cells belongs to the upper one.
inline constexpr double cell_nudge = 1e-10;

// Beside this number, a float or a double has no room for a fraction.
template <class T>
inline constexpr auto rounding_shift = static_cast<ElementOf<T>>(sizeof(ElementOf<T>) == 4 ? 0x1.8p23 : 0x1.8p52);

// For floats below 2^22 and doubles below 2^51. It is quick also where the processor has no instruction for it.
template <class T>
WFRT_INLINE T round_to_nearest(T x) {
  constexpr auto shift = rounding_shift<T>;
  return (x + shift) - shift;
}

// A whole double modulo 2^32. Unlike a cast it is defined for every value.
template <class T>
WFRT_INLINE LanesLike<T, std::uint32_t> wrap_to_uint(T whole) {
  constexpr double shift = rounding_shift<double>;
  return low_bits(whole + shift);
}

template <class T>
WFRT_INLINE T frac(T x) {
  return x - floor(x);
}

// Never negative.
template <class T>
WFRT_INLINE T modulo(T x, double period) {
  return x - period * floor(x / period);
}

template <class T>
WFRT_INLINE T triangle_wave(T x) {
  return 2 * abs(x - round_to_nearest(x));
}

// The angle of (a, b) in whole turns, from 0 to 1.
template <class T>
WFRT_INLINE T turn_of(T a, T b) {
  return select(a == 0 && b == 0, T(0), frac(atan2(b, a) / (2 * pi)));
}

// 0 straight down and 1 straight up.
template <class T>
WFRT_INLINE T elevation_of(T sine) {
  return 0.5 + asin(clamp(sine, -1, 1)) / pi;
}

}  // namespace wfrt
