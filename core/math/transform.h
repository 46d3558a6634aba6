#pragma once

#include "core/math/bounds.h"

namespace wfrt {

// An affine map, given by the images of the three axes and of the origin.
template <class T>
struct Affine {
  Vec3<T> x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, offset;

  template <class U = T>
  WFRT_INLINE Vec3<Joint<T, U>> vector(const Vec3<U>& v) const {
    return x * v.x + y * v.y + z * v.z;
  }
  template <class U = T>
  WFRT_INLINE Vec3<Joint<T, U>> point(const Vec3<U>& p) const {
    return vector(p) + offset;
  }
  // Carries a normal against the map's direction: from its target space to its source space.
  template <class U = T>
  WFRT_INLINE Vec3<Joint<T, U>> transposed(const Vec3<U>& n) const {
    return {dot(x, n), dot(y, n), dot(z, n)};
  }
  WFRT_HD T determinant() const { return dot(x, cross(y, z)); }
  WFRT_HD Affine then(const Affine& next) const {
    return {next.vector(x), next.vector(y), next.vector(z), next.point(offset)};
  }

  WFRT_HD Affine inverse() const {
    const T det = determinant();
    const Vec3<T> a = cross(y, z) / det, b = cross(z, x) / det, c = cross(x, y) / det;
    Affine result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
    result.offset = -result.vector(offset);
    return result;
  }

  bool operator==(const Affine&) const = default;
};

using Affine3f = Affine<float>;
using Affine3d = Affine<double>;

WFRT_HD inline Affine3f narrow(const Affine3d& m) { return {narrow(m.x), narrow(m.y), narrow(m.z), narrow(m.offset)}; }

// The box about a mapped box. A side stays finite unless an infinite one turns towards it.
template <class T>
WFRT_HD Bounds<T> transformed(const Bounds<T>& box, const Affine<T>& map) {
  if (box.empty()) return box;
  Bounds<T> result{map.offset, map.offset};
  for (int from = 0; from < 3; ++from) {
    const Vec3<T> column = from == 0 ? map.x : from == 1 ? map.y : map.z;
    for (int to = 0; to < 3; ++to) {
      if (column[to] == 0) continue;
      const T a = column[to] * box.low[from], b = column[to] * box.high[from];
      result.low.at(to) += min(a, b);
      result.high.at(to) += max(a, b);
    }
  }
  return result;
}

inline Affine3d translation(Vec3d offset) { return {.offset = offset}; }
inline Affine3d scaling(Vec3d factors) { return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {}}; }
// A positive angle about z turns x to y.
Affine3d rotation_about(Vec3d axis, double degrees);
// About x, then y, then z.
Affine3d rotation(Vec3d degrees);

}  // namespace wfrt
