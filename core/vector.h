#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "core/portable.h"

namespace wfrt {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr float pi_f = static_cast<float>(pi);
inline constexpr float infinity = std::numeric_limits<float>::infinity();

// These take values where std::min and std::max take references, which keep loops from vectorising.
template <class T>
WFRT_HD constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
WFRT_HD constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
WFRT_HD constexpr T clamp(T x, T low, T high) {
  return min(max(x, low), high);
}
template <class T>
WFRT_HD constexpr T square(T x) {
  return x * x;
}
template <class T, class S>
WFRT_HD constexpr T mix(T a, T b, S share) {
  return a + (b - a) * share;
}
template <class T>
WFRT_HD constexpr T radians(T degrees) {
  return degrees * static_cast<T>(pi / 180);
}

template <class T>
struct Vec2 {
  T x = 0, y = 0;

  friend WFRT_HD constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend WFRT_HD constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend WFRT_HD constexpr Vec2 operator*(Vec2 a, T s) { return {a.x * s, a.y * s}; }
  bool operator==(const Vec2&) const = default;
};

template <class T>
struct Vec3 {
  T x = 0, y = 0, z = 0;

  static WFRT_HD constexpr Vec3 all(T value) { return {value, value, value}; }
  WFRT_HD constexpr T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  WFRT_HD constexpr T& at(int axis) { return axis == 0 ? x : axis == 1 ? y : z; }

  friend WFRT_HD constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  friend WFRT_HD constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend WFRT_HD constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend WFRT_HD constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend WFRT_HD constexpr Vec3 operator/(Vec3 a, Vec3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
  friend WFRT_HD constexpr Vec3 operator*(Vec3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  friend WFRT_HD constexpr Vec3 operator*(T s, Vec3 a) { return a * s; }
  friend WFRT_HD constexpr Vec3 operator/(Vec3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
  WFRT_HD constexpr Vec3& operator+=(Vec3 b) { return *this = *this + b; }
  WFRT_HD constexpr Vec3& operator-=(Vec3 b) { return *this = *this - b; }
  WFRT_HD constexpr Vec3& operator*=(Vec3 b) { return *this = *this * b; }
  WFRT_HD constexpr Vec3& operator*=(T s) { return *this = *this * s; }
  friend WFRT_HD constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
};

using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;
using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;
using Index3 = Vec3<Index>;

template <class To, class From>
WFRT_HD constexpr Vec3<To> convert(Vec3<From> v) {
  return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}
WFRT_HD constexpr Vec3f narrow(Vec3d v) { return convert<float>(v); }
WFRT_HD constexpr Vec3d widen(Vec3f v) { return convert<double>(v); }

template <class T>
WFRT_HD constexpr T dot(Vec3<T> a, Vec3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class T>
WFRT_HD constexpr Vec3<T> cross(Vec3<T> a, Vec3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class T>
WFRT_HD inline T length(Vec3<T> v) {
  return std::sqrt(dot(v, v));
}
// The zero vector stays zero.
template <class T>
WFRT_HD inline Vec3<T> normalize(Vec3<T> v) {
  return v * (1 / std::sqrt(max(dot(v, v), std::numeric_limits<T>::min())));
}
template <class T>
WFRT_HD constexpr Vec3<T> min(Vec3<T> a, Vec3<T> b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
template <class T>
WFRT_HD constexpr Vec3<T> max(Vec3<T> a, Vec3<T> b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
template <class T>
WFRT_HD inline Vec3<T> abs(Vec3<T> v) {
  return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}
template <class T>
WFRT_HD constexpr T largest(Vec3<T> v) {
  return max(v.x, max(v.y, v.z));
}
template <class T>
WFRT_HD constexpr T smallest(Vec3<T> v) {
  return min(v.x, min(v.y, v.z));
}
template <class T>
WFRT_HD constexpr Vec3<T> select(bool first, Vec3<T> a, Vec3<T> b) {
  return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}
template <class T>
WFRT_HD constexpr Vec3<T> reflect(Vec3<T> direction, Vec3<T> normal) {
  return direction - normal * (2 * dot(direction, normal));
}

// Two unit vectors that complete a unit axis to an orthonormal frame (Duff et al., "Building an Orthonormal Basis,
// Revisited").
template <class T>
WFRT_HD inline void complete_frame(Vec3<T> axis, Vec3<T>& first, Vec3<T>& second) {
  const T sign = axis.z < 0 ? -1 : 1;
  const T a = -1 / (sign + axis.z);
  const T b = axis.x * axis.y * a;
  first = {1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x};
  second = {b, sign + axis.y * axis.y * a, -axis.y};
}

}  // namespace wfrt
