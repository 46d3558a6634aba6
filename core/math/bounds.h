#pragma once

#include "core/math/vector.h"

namespace wfrt {

// An axis-aligned box, empty unless given. Sides may be infinite.
template <class T>
struct Bounds {
  Vec3<T> low = Vec3<T>::all(infinity);
  Vec3<T> high = Vec3<T>::all(-infinity);

  static WFRT_HD Bounds everything() { return {Vec3<T>::all(-infinity), Vec3<T>::all(infinity)}; }
  WFRT_HD bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  WFRT_HD bool finite() const { return max_component(max(abs(low), abs(high))) < infinity; }
  WFRT_HD Vec3<T> size() const { return high - low; }
  WFRT_HD Vec3<T> centre() const { return (low + high) * T{0.5}; }
  template <class U = T>
  WFRT_INLINE MaskOf<Joint<T, U>> contains(const Vec3<U>& p) const {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y && p.z >= low.z && p.z <= high.z;
  }
  WFRT_HD void add(Vec3<T> p) { *this = {min(low, p), max(high, p)}; }
  WFRT_HD void add(const Bounds& other) { *this = {min(low, other.low), max(high, other.high)}; }
  WFRT_HD Bounds overlap(const Bounds& other) const { return {max(low, other.low), min(high, other.high)}; }
  WFRT_HD Bounds padded(T margin) const { return {low - Vec3<T>::all(margin), high + Vec3<T>::all(margin)}; }
};

using Bounds3f = Bounds<float>;
using Bounds3d = Bounds<double>;

// Grows a box by a few units in the last place, so that it still holds what rounding may have put outside.
WFRT_HD inline Bounds3f conservative(const Bounds3f& box) {
  constexpr float rounding = 4e-7F;
  return box.empty() ? box : Bounds3f{box.low - abs(box.low) * rounding, box.high + abs(box.high) * rounding};
}

WFRT_HD inline Bounds3f narrow(const Bounds3d& box) { return conservative({narrow(box.low), narrow(box.high)}); }
WFRT_HD inline Bounds3d widen(const Bounds3f& box) { return {widen(box.low), widen(box.high)}; }

}  // namespace wfrt
