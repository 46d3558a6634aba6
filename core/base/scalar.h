// The operations of core/base/lanes.h for plain numbers, which are a single lane.
#pragma once

#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "core/base/portable.h"

namespace wfrt {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr float pi_f = static_cast<float>(pi);
inline constexpr float infinity = std::numeric_limits<float>::infinity();

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// For code that is a template over its number type, which may be plain or have lanes.
template <class T>
struct LaneTraits {
  using Element = T;
  template <class Other>
  using With = Other;
};
template <class T>
using ElementOf = typename LaneTraits<T>::Element;
// As many lanes as T has, of another element type.
template <class T, class Element>
using LanesLike = typename LaneTraits<T>::template With<Element>;
template <class T>
using MaskOf = decltype(std::declval<T>() < std::declval<T>());

using std::abs, std::ceil, std::copysign, std::floor, std::fmod, std::sqrt, std::trunc;
using std::acos, std::asin, std::atan, std::atan2, std::cos, std::sin, std::tan;
using std::acosh, std::asinh, std::atanh, std::cosh, std::sinh, std::tanh;
using std::exp, std::log, std::log10, std::pow;

WFRT_HD constexpr bool any(bool mask) { return mask; }
WFRT_HD constexpr bool all(bool mask) { return mask; }
WFRT_HD constexpr bool none(bool mask) { return !mask; }
WFRT_HD constexpr Index count_lanes(bool mask) { return mask ? 1 : 0; }

template <Plain A, Plain B>
WFRT_HD constexpr std::common_type_t<A, B> select(bool mask, A if_set, B if_clear) {
  using Result = std::common_type_t<A, B>;
  return mask ? static_cast<Result>(if_set) : static_cast<Result>(if_clear);
}
WFRT_HD constexpr bool select(bool mask, bool if_set, bool if_clear) { return mask ? if_set : if_clear; }

// If either is NaN, these give `a`.
template <Plain T>
WFRT_HD constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <Plain T>
WFRT_HD constexpr T max(T a, T b) {
  return a < b ? b : a;
}

// a * b + c. SIMD targets round it once, and all others twice.
template <Plain T>
WFRT_HD constexpr T mul_add(T a, T b, T c) {
  return a * b + c;
}

// The halves of a double's bits.
WFRT_HD inline std::uint32_t low_bits(double x) { return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(x)); }
WFRT_HD inline std::uint32_t high_bits(double x) {
  return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(x) >> 32);
}

template <Plain T>
WFRT_HD constexpr T get_lane(T value, int /*lane*/) {
  return value;
}
template <Plain T>
WFRT_HD constexpr void set_lane(T& target, int /*lane*/, std::type_identity_t<T> value) {
  target = value;
}
// The least value among the lanes.
WFRT_HD constexpr Index min_lane(Index value) { return value; }
WFRT_HD constexpr int first_lane(bool /*mask*/) { return 0; }

template <class Body>
WFRT_HD void for_each_lane(bool mask, Body&& body) {
  if (mask) body(0);
}

template <class T>
WFRT_INLINE constexpr T clamp(T x, std::type_identity_t<T> low, std::type_identity_t<T> high) {
  return min(max(x, low), high);
}
template <class T>
WFRT_INLINE constexpr T square(T x) {
  return x * x;
}
template <class A, class B, class Share>
WFRT_INLINE constexpr auto mix(const A& a, const B& b, const Share& share) {
  return a + (b - a) * share;
}
template <class T>
WFRT_HD constexpr T radians(T degrees) {
  return degrees * static_cast<ElementOf<T>>(pi / 180);
}
// Clamps to [0, 1]. NaN gives 0.
template <class T>
WFRT_INLINE T saturate(T x) {
  return min(max(T(0), x), T(1));
}

}  // namespace wfrt
