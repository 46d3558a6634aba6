#pragma once

#include "core/math/roots.h"
#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// The points whose nested norm |(|(x, y)|_across, z)|_along is 1. Unlike the sum of powers, that norm grows in
// proportion to distance whatever the exponents, so Newton's method takes few steps.
struct SuperellipsoidShape : LaneShape {
  double across;  // 2 / e
  double along;   // 2 / n

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    const IntervalLanes near = interval_in_box(ray, Bounds3d{{}, {}}.padded(1.0001));
    const Mask active = crossings.active && near.meets(ray);
    if (none(active)) return;
    if (across < 1 || along < 1) return search_octants(near, active, crossings);
    const Double enter = approach(ray, near.enter, near.leave, active);
    crossings.offer(enter, 0, active);
    const Mask goes_on = active && crossings.active && enter < ray.t_max;
    crossings.offer(approach(ray, near.leave, enter, goes_on), 0, goes_on);
  }
  WFRT_HD Mask contains(const ShapeUse& /*use*/, const Double3& point, Mask active) const {
    active &= max_component(abs(point)) <= 1;
    Double3 gradient;
    return any(active) ? norm(point, gradient) < 1 && active : active;
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& point, UInt /*part*/, Mask /*active*/) const {
    Double3 gradient;
    norm(point, gradient);
    return flat_normals(gradient);
  }

 private:
  using Sample = ValueAndSlope<Double>;

  // For bases from 0 to 2. The usual roundings, such as 0.1 and 0.25, give whole exponents.
  WFRT_INLINE static Double raised(Double base, double exponent) {
    if (exponent == 0.5) return sqrt(base);
    int whole = exponent <= 64 ? static_cast<int>(exponent) : 0;
    if (whole != exponent) return exp(log(base) * exponent);
    Double power = 1;
    for (; whole > 0; whole /= 2, base *= base) {
      if (whole % 2 != 0) power *= base;
    }
    return power;
  }
  WFRT_INLINE static Double pair_norm(Double a, Double b, double exponent, Double2& gradient) {
    const Double big = max(abs(a), abs(b)), ratio = select(big > 0, min(abs(a), abs(b)) / big, 0.0);
    const Double power = raised(ratio, exponent), growth = raised(1 + power, 1 / exponent);
    const Double per_both = growth / ((1 + power) * max(ratio, 1e-300));
    const Double by_big = per_both * max(ratio, 1e-300), by_small = per_both * power;
    const Mask first = big == abs(a);
    gradient = {copysign(select(first, by_big, by_small), a), copysign(select(first, by_small, by_big), b)};
    return big * growth;
  }
  WFRT_HD_NOINLINE Double norm(const Double3& p, Double3& gradient) const {
    Double2 inner, outer;
    const Double result = pair_norm(pair_norm(p.x, p.y, across, inner), p.z, along, outer);
    gradient = {outer.x * inner.x, outer.x * inner.y, outer.y};
    return result;
  }
  WFRT_HD Sample excess(const ShapeRayLanes& ray, Double t) const {
    Double3 gradient;
    const Double value = norm(ray.at(t), gradient) - 1;
    return {value, dot(gradient, ray.direction)};
  }

  // From outside a convex shape Newton's steps never pass the surface. Infinity if it is not met before `limit`.
  WFRT_HD_NOINLINE Double approach(const ShapeRayLanes& ray, Double t, Double limit, Mask active) const {
    constexpr int max_steps = 60;
    for (int i = 0; i < max_steps && any(active); ++i) {
      const Sample here = excess(ray, t);
      const Double step = -here.value / here.slope, room = limit - t;
      active &= !(here.value < 1e-12);
      const Mask fits = step * room > 0 && abs(step) <= abs(room);
      t = select(active, select(fits, t + step, infinity), t);
      active &= fits && !(here.value < 1e-8);
    }
    return t;
  }

  // A pinched shape has its ridges in the planes of the axes and is smooth between them.
  template <class Crossings>
  WFRT_HD_NOINLINE void search_octants(const IntervalLanes& near, Mask active, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    constexpr int steps = 6;
    const Double hair = (near.leave - near.enter) * 1e-12;
    const Double3 planes = -ray.origin / ray.direction;
    for (Double from = near.enter; any(active &= crossings.active && from < near.leave && from < ray.t_max);) {
      Double to = near.leave;
      for (int axis = 0; axis < 3; ++axis) to = select(planes[axis] > from && planes[axis] < to, planes[axis], to);
      Mask lanes = active && to > ray.t_min;
      Double a = from + hair;
      Sample at_a = excess(ray, a);
      WFRT_KEEP_LOOP
      for (int i = 1; i <= steps && any(lanes &= crossings.active && a < ray.t_max); ++i) {
        const Double b = mix(from, to - hair, static_cast<double>(i) / steps);
        const Sample at_b = excess(ray, b);
        search_step(a, at_a, b, at_b, lanes, crossings);
        a = b;
        at_a = at_b;
      }
      from = to;
    }
  }
  template <class Crossings>
  WFRT_HD void search_step(Double a, Sample at_a, Double b, Sample at_b, Mask active, Crossings& crossings) const {
    const auto f = [&](Double t) { return excess(crossings.ray, t); };
    const Mask inside = at_a.value < 0, crossed = active && inside != (at_b.value < 0);
    // Between ends on one side, the norm may turn back beyond the surface. `middle` is then a point on the other side.
    Mask turning = active && !crossed && (at_a.slope > 0) == inside && (at_b.slope < 0) == inside, twice = false;
    Double low = a, high = b, middle = b, at_middle = at_b.value;
    for (int i = 0; i < 16 && any(turning); ++i) {
      const Double t = 0.5 * (low + high);
      const Sample here = f(t);
      const Mask beyond = turning && (here.value < 0) != inside, before_turn = (here.slope > 0) == inside;
      middle = select(beyond, t, middle);
      at_middle = select(beyond, here.value, at_middle);
      twice |= beyond;
      turning &= !beyond;
      low = select(before_turn, t, low);
      high = select(before_turn, high, t);
    }
    if (any(crossed || twice))
      crossings.offer(root_between(f, a, middle, at_a.value, at_middle, crossed || twice), 0, crossed || twice);
    if (any(twice)) crossings.offer(root_between(f, middle, b, at_middle, at_b.value, twice), 0, twice);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
