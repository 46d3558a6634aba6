#pragma once

#include "core/shapes/record.h"
#include "core/shapes/roots.h"

namespace wfrt {

// The points whose nested norm |(|(x, y)|_across, z)|_along is 1. Unlike the sum of powers, that norm grows in
// proportion to distance whatever the exponents, so Newton's method takes few steps.
struct SuperellipsoidShape : ShapeRecord {
  double across;  // 2 / e
  double along;   // 2 / n

  WFRT_OUTLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    const Stretch near = stretch_in_box(ray, Bounds3d{{}, {}}.padded(1.0001));
    if (near.misses(ray)) return false;
    NearestCrossing nearest(ray, hit);
    if (across >= 1 && along >= 1) {
      const double enter = approach(ray, near.enter, near.leave);
      nearest.offer(enter);
      if (enter <= ray.t_min) nearest.offer(approach(ray, near.leave, enter));
    } else {
      search_octants(near, nearest);
    }
    return nearest.found();
  }
  WFRT_OUTLINE bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    Vec3d gradient;
    return largest(abs(point)) <= 1 && norm(point, gradient) < 1;
  }
  WFRT_OUTLINE ShapeNormals normals(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) const {
    Vec3d gradient;
    norm(point, gradient);
    return flat_normals(gradient);
  }

 private:
  // The usual roundings, such as 0.1 and 0.25, give whole exponents.
  WFRT_HD static double raised(double base, double exponent) {
    int whole = exponent <= 64 ? static_cast<int>(exponent) : 0;
    if (whole != exponent) return std::pow(base, exponent);
    double power = 1;
    for (; whole > 0; whole /= 2, base *= base) power *= whole % 2 == 0 ? 1 : base;
    return power;
  }
  WFRT_HD static double pair_norm(double a, double b, double exponent, Vec2d& gradient) {
    const double big = max(std::abs(a), std::abs(b)), ratio = min(std::abs(a), std::abs(b)) / big;
    gradient = {};
    if (big == 0) return 0;
    const double power = raised(ratio, exponent);
    const double growth = exponent == 2 ? std::sqrt(1 + power) : power < 1e-16 ? 1 : std::pow(1 + power, 1 / exponent);
    const double by_big = growth / (1 + power), by_small = ratio == 0 ? 0 : by_big * power / ratio;
    const bool first = big == std::abs(a);
    gradient = {std::copysign(first ? by_big : by_small, a), std::copysign(first ? by_small : by_big, b)};
    return big * growth;
  }
  WFRT_OUTLINE double norm(Vec3d p, Vec3d& gradient) const {
    Vec2d inner, outer;
    const double result = pair_norm(pair_norm(p.x, p.y, across, inner), p.z, along, outer);
    gradient = {outer.x * inner.x, outer.x * inner.y, outer.y};
    return result;
  }
  WFRT_HD ValueAndSlope excess(const ShapeRay& ray, double t) const {
    Vec3d gradient;
    const double value = norm(ray.at(t), gradient) - 1;
    return {value, dot(gradient, ray.direction)};
  }

  // From outside a convex shape Newton's steps never pass the surface. Infinity if it is not met before `limit`.
  WFRT_HD double approach(const ShapeRay& ray, double t, double limit) const {
    for (int i = 0; i < 60; ++i) {
      const ValueAndSlope here = excess(ray, t);
      const double step = -here.value / here.slope, share = step / (limit - t);
      if (here.value < 1e-12) return t;
      if (!(share > 0 && share <= 1)) return infinity;
      t += step;
      if (here.value < 1e-8) return t;
    }
    return t;
  }

  // A pinched shape has its ridges in the planes of the axes and is smooth between them.
  WFRT_HD void search_octants(const Stretch& near, NearestCrossing& nearest) const {
    const ShapeRay& ray = nearest.ray;
    constexpr int steps = 6;
    const double hair = (near.leave - near.enter) * 1e-12;
    for (double from = near.enter; from < near.leave && from < ray.t_max;) {
      double to = near.leave;
      for (int axis = 0; axis < 3; ++axis) {
        const double t = -ray.origin[axis] / ray.direction[axis];
        if (t > from && t < to) to = t;
      }
      if (to > ray.t_min) {
        double a = from + hair;
        ValueAndSlope at_a = excess(ray, a);
        for (int i = 1; i <= steps && a < ray.t_max; ++i) {
          const double b = mix(from, to - hair, static_cast<double>(i) / steps);
          const ValueAndSlope at_b = excess(ray, b);
          search_step(a, at_a, b, at_b, nearest);
          a = b;
          at_a = at_b;
        }
      }
      from = to;
    }
  }
  WFRT_HD void search_step(double a, ValueAndSlope at_a, double b, ValueAndSlope at_b, NearestCrossing& nearest) const {
    const auto f = [&](double t) { return excess(nearest.ray, t); };
    const bool inside = at_a.value < 0;
    if (inside != (at_b.value < 0)) {
      nearest.offer(root_between(f, a, b, at_a.value, at_b.value));
      return;
    }
    // Between ends on one side, the norm may turn back beyond the surface.
    if ((at_a.slope > 0) != inside || (at_b.slope < 0) != inside) return;
    double low = a, high = b;
    for (int i = 0; i < 16; ++i) {
      const double t = 0.5 * (low + high);
      const ValueAndSlope here = f(t);
      if ((here.value < 0) != inside) {
        nearest.offer(root_between(f, a, t, at_a.value, here.value));
        nearest.offer(root_between(f, t, b, here.value, at_b.value));
        return;
      }
      ((here.slope > 0) == inside ? low : high) = t;
    }
  }
};

}  // namespace wfrt
