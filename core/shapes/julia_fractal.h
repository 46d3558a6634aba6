#pragma once

#include "core/shapes/julia_formula.h"
#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// The points of a slice through four dimensions whose orbits under h -> f(h) + seed stay near the origin.
struct JuliaFractalShape : LaneShape {
  JuliaFormula formula;
  Number4 seed;
  Vec3d slope;  // the fourth coordinate of a point is lift + dot(slope, point)
  double lift = 0;
  double radius = 4;  // an orbit that passes it has escaped
  double step = 0.05;
  int iterations = 20;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    const IntervalLanes near = interval_in_sphere(ray, {}, radius * (1 + 1e-9));
    Mask active = crossings.active && near.meets(ray);
    if (none(active)) return;
    const Double per_length = 1 / length(ray.direction);
    Double t = max(near.enter, ray.t_min), beyond = t, clearance;
    while (any(active)) {
      const Mask inside = stays(ray.at(t), active, clearance);
      // Each lane steps until it has a crossing between t and `beyond`, and then waits for the others.
      for (Mask stepping = active; any(stepping);) {
        beyond = select(stepping, t + max(Double(step), clearance) * per_length, beyond);
        active &= !stepping || (t < min(near.leave, ray.t_max) && beyond > t);
        stepping &= active;
        stepping &= stays(ray.at(beyond), stepping, clearance) == inside;
        t = select(stepping, beyond, t);
      }
      for (int i = 0; i < bisections && any(active); ++i) {
        const Double middle = 0.5 * (t + beyond);
        const Mask before = stays(ray.at(middle), active, clearance) == inside;
        t = select(before, middle, t);
        beyond = select(before, beyond, middle);
      }
      // The hit is on the far side, so that a search from there does not find it again.
      crossings.offer(beyond, 0, active);
      t = beyond;
      active &= crossings.active && t < ray.t_max;
    }
  }
  WFRT_HD Mask contains(const ShapeUse& /*use*/, const Double3& point, Mask active) const {
    Double clearance;
    return stays(point, active, clearance);
  }

  // The gradient of the orbit's size one step after the last that counts.
  WFRT_HD_NOINLINE ShapeNormals normals(const ShapeUse& /*use*/, const Double3& point, UInt /*part*/,
                                        Mask active) const {
    Number4Lanes h = lifted(point);
    Number4Lanes moves[3] = {{1, 0, 0, slope.x}, {0, 1, 0, slope.y}, {0, 0, 1, slope.z}};
    Double3 gradient;
    for (int i = 0;; ++i) {
      gradient = select(active, Double3{dot(h, moves[0]), dot(h, moves[1]), dot(h, moves[2])}, gradient);
      active &= dot(h, h) < 1e12;
      if (i >= iterations || none(active)) return flat_normals(gradient, step * 1e-4);
      Double size = 1e-300;
      for (Number4Lanes& move : moves) {
        move = formula.moved(h, move);
        size = max(size, dot(move, move));
      }
      for (Number4Lanes& move : moves) move = move * (1 / sqrt(size));
      h = next(h, active);
    }
  }

 private:
  static constexpr int bisections = 22;

  WFRT_INLINE Number4Lanes lifted(const Double3& p) const { return {p.x, p.y, p.z, lift + dot(p, slope)}; }
  // Idle lanes are put back near the origin, since library functions are slow on huge numbers.
  WFRT_INLINE Number4Lanes next(const Number4Lanes& h, Mask active) const {
    const auto kept = [&](Double x) { return select(active, x, Double(1)); };
    const bool calls = formula.function > JuliaFunction::cube;
    return formula(calls ? Number4Lanes{kept(h.x), kept(h.y), kept(h.z), kept(h.w)} : h) +
           Number4Lanes{seed.x, seed.y, seed.z, seed.w};
  }

  // The active lanes whose orbits do not escape. For quaternions `clearance` estimates the others' distance to the set
  // (Hart, Sandin and Kauffman, "Ray Tracing Deterministic 3-D Fractals").
  WFRT_HD_NOINLINE Mask stays(const Double3& point, Mask active, Double& clearance) const {
    Number4Lanes h = lifted(point);
    const bool cubed = formula.function == JuliaFunction::cube;
    Double size = dot(h, h), stretch_squared = 1;
    for (int i = 1; any(active &= size <= square(radius)) && i < iterations; ++i) {
      stretch_squared = select(active, stretch_squared * (cubed ? 9 * size * size : 4 * size), stretch_squared);
      h = next(h, active);
      size = select(active, dot(h, h), size);
    }
    clearance = 0;
    if (!formula.hypercomplex)
      clearance =
          select(!active && stretch_squared >= 1, 0.25 * (sqrt(size) - radius) / sqrt(stretch_squared), clearance);
    return active;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
