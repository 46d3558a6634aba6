// Vectors of plain numbers or of lanes. A plain vector converts to one of lanes where the two meet.
#pragma once

#include "core/base/lanes.h"

namespace wfrt {

template <class To, class From>
concept LanesFrom = Plain<From> && !Plain<To> && std::is_convertible_v<From, To> && !std::is_same_v<ElementOf<To>, To>;

template <class T>
struct Vec2 {
  T x = 0, y = 0;

  template <LanesFrom<T> To>
  WFRT_INLINE operator Vec2<To>() const {
    return {x, y};
  }

  WFRT_INLINE friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  WFRT_INLINE friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  WFRT_INLINE friend constexpr Vec2 operator*(Vec2 a, T s) { return {a.x * s, a.y * s}; }
  WFRT_INLINE friend constexpr MaskOf<T> operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
};

template <class T>
struct Vec3 {
  T x = 0, y = 0, z = 0;

  WFRT_INLINE static constexpr Vec3 all(T value) { return {value, value, value}; }
  WFRT_INLINE constexpr T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  WFRT_INLINE constexpr T& at(int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  template <LanesFrom<T> To>
  WFRT_INLINE operator Vec3<To>() const {
    return {x, y, z};
  }

  WFRT_INLINE friend constexpr Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
  WFRT_INLINE friend constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  WFRT_INLINE friend constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  WFRT_INLINE friend constexpr Vec3 operator*(const Vec3& a, const Vec3& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
  }
  WFRT_INLINE friend constexpr Vec3 operator/(const Vec3& a, const Vec3& b) {
    return {a.x / b.x, a.y / b.y, a.z / b.z};
  }
  WFRT_INLINE friend constexpr Vec3 operator*(const Vec3& a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  WFRT_INLINE friend constexpr Vec3 operator*(T s, const Vec3& a) { return a * s; }
  WFRT_INLINE friend constexpr Vec3 operator/(const Vec3& a, T s) { return {a.x / s, a.y / s, a.z / s}; }
  WFRT_INLINE constexpr Vec3& operator+=(const Vec3& b) { return *this = *this + b; }
  WFRT_INLINE constexpr Vec3& operator-=(const Vec3& b) { return *this = *this - b; }
  WFRT_INLINE constexpr Vec3& operator*=(const Vec3& b) { return *this = *this * b; }
  WFRT_INLINE constexpr Vec3& operator*=(T s) { return *this = *this * s; }
  WFRT_INLINE friend constexpr MaskOf<T> operator==(const Vec3& a, const Vec3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
};

template <class T, LanesFrom<T> S>
WFRT_INLINE Vec2<S> operator*(Vec2<T> a, S s) {
  return {a.x * s, a.y * s};
}
template <class T, LanesFrom<T> S>
WFRT_INLINE Vec3<S> operator*(const Vec3<T>& a, S s) {
  return {a.x * s, a.y * s, a.z * s};
}

using Vec2f = Vec2<float>;
using Vec2d = Vec2<double>;
using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;
using Index3 = Vec3<Index>;

inline namespace WFRT_TARGET {
using Float2 = Vec2<Float>;
using Float3 = Vec3<Float>;
using Double2 = Vec2<Double>;
using Double3 = Vec3<Double>;
using UInt3 = Vec3<UInt>;
}  // namespace WFRT_TARGET

template <class To, class From>
WFRT_INLINE constexpr Vec3<To> convert(const Vec3<From>& v) {
  return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}
// To single and to double precision.
template <class T = double>
WFRT_INLINE constexpr Vec3<LanesLike<T, float>> narrow(const Vec3<T>& v) {
  return convert<LanesLike<T, float>>(v);
}
template <class T = float>
WFRT_INLINE constexpr Vec3<LanesLike<T, double>> widen(const Vec3<T>& v) {
  return convert<LanesLike<T, double>>(v);
}

// Of two number types that may meet in an expression, the one with lanes.
template <class A, class B>
requires(std::is_same_v<ElementOf<A>, ElementOf<B>>) using Joint = std::conditional_t<Plain<A>, B, A>;

template <class A, class B = A>
WFRT_INLINE constexpr Joint<A, B> dot(const Vec3<A>& a, const Vec3<B>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class A, class B = A>
WFRT_INLINE constexpr Vec3<Joint<A, B>> cross(const Vec3<A>& a, const Vec3<B>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class T>
WFRT_INLINE T length(const Vec3<T>& v) {
  return sqrt(dot(v, v));
}
// The zero vector stays zero.
template <class T>
WFRT_INLINE Vec3<T> normalize(const Vec3<T>& v) {
  return v * (1 / sqrt(max(dot(v, v), std::numeric_limits<ElementOf<T>>::min())));
}
template <class A, class B = A>
WFRT_INLINE constexpr Vec3<Joint<A, B>> min(const Vec3<A>& a, const Vec3<B>& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
template <class A, class B = A>
WFRT_INLINE constexpr Vec3<Joint<A, B>> max(const Vec3<A>& a, const Vec3<B>& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
template <class T>
WFRT_INLINE Vec3<T> abs(const Vec3<T>& v) {
  return {abs(v.x), abs(v.y), abs(v.z)};
}
template <class T>
WFRT_INLINE Vec3<T> floor(const Vec3<T>& v) {
  return {floor(v.x), floor(v.y), floor(v.z)};
}
template <class T>
WFRT_INLINE constexpr T max_component(const Vec3<T>& v) {
  return max(v.x, max(v.y, v.z));
}
template <class T>
WFRT_INLINE constexpr T min_component(const Vec3<T>& v) {
  return min(v.x, min(v.y, v.z));
}
template <class T>
WFRT_INLINE MaskOf<T> is_nonzero(const Vec3<T>& v) {
  return !(v == Vec3<T>{});
}
template <class T>
WFRT_INLINE constexpr Vec3<T> reflect(const Vec3<T>& direction, const Vec3<T>& normal) {
  return direction - normal * (2 * dot(direction, normal));
}

template <class M, class A, class B = A>
WFRT_INLINE constexpr auto select(M mask, const Vec2<A>& a, const Vec2<B>& b) {
  return Vec2<decltype(select(mask, a.x, b.x))>{select(mask, a.x, b.x), select(mask, a.y, b.y)};
}
template <class M, class A, class B = A>
WFRT_INLINE constexpr auto select(M mask, const Vec3<A>& a, const Vec3<B>& b) {
  return Vec3<decltype(select(mask, a.x, b.x))>{select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

template <class T>
WFRT_INLINE Vec2<ElementOf<T>> get_lane(const Vec2<T>& v, int lane) {
  return {get_lane(v.x, lane), get_lane(v.y, lane)};
}
template <class T>
WFRT_INLINE Vec3<ElementOf<T>> get_lane(const Vec3<T>& v, int lane) {
  return {get_lane(v.x, lane), get_lane(v.y, lane), get_lane(v.z, lane)};
}
template <class T>
WFRT_INLINE void set_lane(Vec2<T>& target, int lane, const Vec2<ElementOf<T>>& v) {
  set_lane(target.x, lane, v.x);
  set_lane(target.y, lane, v.y);
}
template <class T>
WFRT_INLINE void set_lane(Vec3<T>& target, int lane, const Vec3<ElementOf<T>>& v) {
  set_lane(target.x, lane, v.x);
  set_lane(target.y, lane, v.y);
  set_lane(target.z, lane, v.z);
}

// Two unit vectors that complete a unit axis to an orthonormal frame (Duff et al., "Building an Orthonormal Basis,
// Revisited").
template <class T>
WFRT_INLINE void orthonormal_basis(Vec3<T> axis, Vec3<T>& first, Vec3<T>& second) {
  const T sign = select(axis.z < 0, T(-1), T(1));
  const T a = -1 / (sign + axis.z);
  const T b = axis.x * axis.y * a;
  first = {1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x};
  second = {b, sign + axis.y * axis.y * a, -axis.y};
}

}  // namespace wfrt
