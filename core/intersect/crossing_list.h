#pragma once

#include "core/intersect/primitive.h"

namespace wfrt {

// The translucent surfaces that shadow rays cross, in order along each ray. One traversal collects them all, or else
// the nearest that fit. T is float or Float.
template <class T>
class BasicCrossingList {
 public:
  static constexpr int capacity = Plain<T> ? 12 : 32;

  // Without `detailed`, a crossing keeps only its t and its primitive, and the scene must have no instances.
  WFRT_HD explicit BasicCrossingList(bool detailed) : detailed_(detailed) {}

  // Row n holds each lane's nth crossing, or an infinite t.
  WFRT_HD int rows() const { return rows_; }
  WFRT_HD const BasicHit<T>& operator[](int row) const { return hits_[row]; }

  // An insertion sort in each lane. A crossing that is there already is left out, since a shape may be in several
  // leaves of an accelerator.
  WFRT_HD_NOINLINE void add(const BasicHit<T>& crossing, MaskOf<T> lanes) {
    BasicHit<T> carried = crossing;
    for (int row = 0; row < rows_; ++row) {
      BasicHit<T>& held = hits_[row];
      if (none(lanes && carried.t <= held.t)) continue;
      lanes &= !(carried.t == held.t && carried.primitive == held.primitive && carried.instance == held.instance);
      const MaskOf<T> swaps = lanes && carried.precedes(held);
      swap_where(swaps, carried.t, held.t);
      swap_where(swaps, carried.primitive, held.primitive);
      if (detailed_) {
        swap_where(swaps, carried.instance, held.instance);
        swap_where(swaps, carried.u, held.u);
        swap_where(swaps, carried.v, held.v);
      }
      lanes &= carried.t < infinity;
      if (none(lanes)) return;
    }
    if (rows_ == capacity) {
      complete_until = select(lanes, min(complete_until, carried.t), complete_until);
      return;
    }
    carried.t = select(lanes, carried.t, infinity);
    hits_[rows_++] = carried;
  }

  // Those of a sphere's or cylinder's crossings that lie on the ray.
  WFRT_INLINE void add(BasicHit<T> crossing, const CrossingPair<T>& pair, const BasicRay<T>& ray, MaskOf<T> lanes) {
    for (int side = 0; side < 2; ++side) {
      crossing.t = side == 0 ? pair.near : pair.far;
      const MaskOf<T> on_ray = lanes && crossing.t > ray.t_min && crossing.t < ray.t_max;
      if (any(on_ray)) add(crossing, on_ray);
    }
  }

  T complete_until = infinity;  // beyond this t, crossings were dropped

 private:
  template <class Value>
  WFRT_INLINE static void swap_where(MaskOf<T> lanes, Value& a, Value& b) {
    const Value first = a;
    a = select(lanes, b, a);
    b = select(lanes, first, b);
  }

  union {
    BasicHit<T> hits_[capacity];  // in a union, so that it is not cleared
  };
  int rows_ = 0;
  bool detailed_;
};

inline namespace WFRT_TARGET {
using CrossingList = BasicCrossingList<Float>;
}

}  // namespace wfrt
