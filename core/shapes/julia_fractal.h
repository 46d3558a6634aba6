#pragma once

#include "core/shapes/julia_formula.h"
#include "core/shapes/single_ray_shape.h"

namespace wfrt {

// The points of a slice through four dimensions whose orbits under h -> f(h) + seed stay near the origin.
struct JuliaFractalShape : SingleRayShape {
  JuliaFormula formula;
  Number4 seed;
  Vec3d slope;  // the fourth coordinate of a point is lift + dot(slope, point)
  double lift = 0;
  double radius = 4;  // an orbit that passes it has escaped
  double step = 0.05;
  int iterations = 20;

  WFRT_HD_NOINLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    const Interval near = interval_in_sphere(ray, {}, radius * (1 + 1e-9));
    if (near.misses(ray)) return false;
    const double per_length = 1 / length(ray.direction);
    double t = max(near.enter, ray.t_min), clearance = 0;
    const bool inside = stays(ray.at(t), clearance);
    while (t < min(near.leave, ray.t_max)) {
      double beyond = t + max(step, clearance) * per_length;
      if (!(beyond > t)) return false;
      if (stays(ray.at(beyond), clearance) == inside) {
        t = beyond;
        continue;
      }
      // The hit is on the far side, so that a search from there does not find it again.
      for (int i = 0; i < 22; ++i) {
        const double middle = 0.5 * (t + beyond);
        (stays(ray.at(middle), clearance) == inside ? t : beyond) = middle;
      }
      hit = {beyond, 0};
      return beyond < ray.t_max;
    }
    return false;
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    double clearance = 0;
    return stays(point, clearance);
  }

  // The gradient of the orbit's size one step after the last that counts.
  WFRT_HD_NOINLINE PlainNormals normals(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) const {
    Number4 h = lifted(point);
    Number4 moves[3] = {{1, 0, 0, slope.x}, {0, 1, 0, slope.y}, {0, 0, 1, slope.z}};
    for (int i = 0; i < iterations && dot(h, h) < 1e12; ++i) {
      double size = 1e-300;
      for (Number4& move : moves) {
        move = formula.moved(h, move);
        size = max(size, dot(move, move));
      }
      for (Number4& move : moves) move = move * (1 / std::sqrt(size));
      h = formula(h) + seed;
    }
    return flat_normals({dot(h, moves[0]), dot(h, moves[1]), dot(h, moves[2])}, step * 1e-4);
  }

 private:
  WFRT_HD Number4 lifted(Vec3d p) const { return {p.x, p.y, p.z, lift + dot(slope, p)}; }

  // For quaternions `clearance` estimates the distance to the set (Hart, Sandin and Kauffman, "Ray Tracing
  // Deterministic 3-D Fractals").
  WFRT_HD_NOINLINE bool stays(Vec3d point, double& clearance) const {
    clearance = 0;
    Number4 h = lifted(point);
    const bool cubed = formula.function == JuliaFunction::cube;
    double stretch_squared = 1;
    for (int i = 0;; ++i) {
      const double size = dot(h, h);
      if (!(size <= square(radius))) {
        const double beyond = std::sqrt(size) - radius;
        if (!formula.hypercomplex && stretch_squared >= 1) clearance = 0.25 * beyond / std::sqrt(stretch_squared);
        return false;
      }
      if (i + 1 >= iterations) return true;
      stretch_squared *= cubed ? 9 * size * size : 4 * size;
      h = formula(h) + seed;
    }
  }
};

}  // namespace wfrt
