// The simple shapes in single precision with error bounds, for core/intersect/solid_filter.h. Each has
//
//   cross(ray, offer)   calls offer(t, verdict) so that every crossing of the surface is within some t. The verdict
//   says
//                       whether there is one.
//   contains(point)     whether the point is inside. Its error must include face_tolerance.
#pragma once

#include "core/math/estimate.h"
#include "core/shapes/quadric.h"

namespace wfrt {

struct EstimatedRay {
  Estimate3 origin, direction;
  float t_min, t_max;

  WFRT_INLINE Estimate3 at(Estimate t) const { return origin + direction * t; }
  // About the t of the closest approach to <0, 0, 0>. Polynomials from there lose few digits, and any t would be right.
  WFRT_INLINE float middle() const { return -dot(origin, direction).value / dot(direction, direction).value; }
};

// Calls visit(x, verdict) for the roots of a x^2 + 2 half_b x + c.
template <class Visit>
WFRT_INLINE void estimate_roots(Estimate a, Estimate half_b, Estimate c, Visit&& visit) {
  const Estimate discriminant = square(half_b) - a * c;
  const Verdict real = discriminant > 0;
  if (!real.possibly) return;
  const Estimate root = sqrt(discriminant), scale = reciprocal(a);
  visit((-half_b - root) * scale, real);
  visit((-half_b + root) * scale, real);
}

struct RoundedSphere {
  Estimate radius_squared;

  template <class Offer>
  WFRT_INLINE void cross(const EstimatedRay& ray, Offer&& offer) const {
    const float start = ray.middle();
    const Estimate3 o = ray.at(start), d = ray.direction;
    estimate_roots(dot(d, d), dot(o, d), dot(o, o) - radius_squared,
                   [&](Estimate s, Verdict real) { offer(start + s, real); });
  }
  WFRT_INLINE Verdict contains(const Estimate3& p) const { return dot(p, p) < radius_squared; }
};

struct RoundedPlane {
  Estimate3 normal;
  Estimate distance;

  template <class Offer>
  WFRT_INLINE void cross(const EstimatedRay& ray, Offer&& offer) const {
    offer((distance - dot(normal, ray.origin)) * reciprocal(dot(normal, ray.direction)), Verdict::yes());
  }
  WFRT_INLINE Verdict contains(const Estimate3& p) const {
    return dot(normal, p) - distance < Estimate::of(face_tolerance);
  }
};

struct RoundedBox {
  Estimate3 low, high;

  template <class Offer>
  WFRT_INLINE void cross(const EstimatedRay& ray, Offer&& offer) const {
    Estimate enter = -infinity, leave = infinity;
    for (int axis = 0; axis < 3; ++axis) {
      const Estimate scale = reciprocal(ray.direction[axis]);
      const Estimate a = (low[axis] - ray.origin[axis]) * scale, b = (high[axis] - ray.origin[axis]) * scale;
      enter = max(enter, min(a, b));
      leave = min(leave, max(a, b));
    }
    offer(enter, enter < leave);
    offer(leave, enter < leave);
  }
  WFRT_INLINE Verdict contains(const Estimate3& p) const { return lies_between(p, low, high); }
};

struct RoundedCone {
  Estimate radius, flare;
  bool capped;

  template <class Offer>
  WFRT_INLINE void cross(const EstimatedRay& ray, Offer&& offer) const {
    const Estimate3 d = ray.direction;
    const Estimate across = d.x * d.x + d.y * d.y, growth = flare * d.z;
    // The z axis is scaled unlike the others, so the start is measured across it.
    const float start = -(ray.origin.x * d.x + ray.origin.y * d.y + radius_at(ray.origin.z) * growth).value /
                        (across + growth * growth).value;
    const Estimate3 o = ray.at(start);
    const Estimate r = radius_at(o.z);
    estimate_roots(across - growth * growth, o.x * d.x + o.y * d.y - r * growth, o.x * o.x + o.y * o.y - r * r,
                   [&](Estimate s, Verdict real) {
                     const Estimate z = o.z + s * d.z;
                     offer(start + s, real && z > 0 && z < 1);
                   });
    if (!capped) return;
    const Estimate per_z = reciprocal(d.z);
    for (const float z : {0.0F, 1.0F}) {
      const Estimate t = (z - ray.origin.z) * per_z;
      const Estimate3 p = ray.at(t);
      offer(t, p.x * p.x + p.y * p.y < square(radius_at(z)));
    }
  }
  WFRT_INLINE Verdict contains(const Estimate3& p) const {
    return p.z > 0 && p.z < 1 && p.x * p.x + p.y * p.y < square(radius_at(p.z));
  }
  WFRT_INLINE Estimate radius_at(Estimate z) const { return radius + flare * z; }
};

struct RoundedDisc {
  Estimate radius_squared, hole_squared;

  template <class Offer>
  WFRT_INLINE void cross(const EstimatedRay& ray, Offer&& offer) const {
    const Estimate t = -ray.origin.z * reciprocal(ray.direction.z);
    const Estimate3 p = ray.at(t);
    const Estimate reach = p.x * p.x + p.y * p.y;
    offer(t, reach < radius_squared && reach > hole_squared);
  }
  WFRT_INLINE static Verdict contains(const Estimate3& p) { return p.z < 0; }
};

struct RoundedTorus {
  Estimate major, minor;

  // Marches up to the first crossing, and leaves those behind it in doubt. Along a ray, `power` is the square of the
  // distance covered plus a concave function. So a step no longer than its root that ends outside has stayed outside.
  template <class Offer>
  WFRT_INLINE void cross(const EstimatedRay& ray, Offer&& offer) const {
    constexpr int most_steps = 24;
    const Estimate per_length = reciprocal(sqrt(dot(ray.direction, ray.direction)));
    float outside = ray.t_min, t = ray.t_min;
    for (int step = 0; step < most_steps; ++step) {
      const Estimate3 p = ray.at(t);
      const Estimate here = power(p);
      if ((here < 0).surely && step > 0) offer(bisect(ray, outside, t), Verdict::yes());
      if (!(here > 0).surely) break;
      if (t == ray.t_max || (dot(p, ray.direction) > 0 && dot(p, p) > square(major + minor)).surely) {
        outside = t = ray.t_max;
        break;
      }
      outside = t;
      t = clamp((t + sqrt(here) * per_length).low() * (1 - 2 * Estimate::rounding), outside, ray.t_max);
    }
    if (outside != ray.t_max) offer(Estimate::unknown(), Verdict::doubt());
  }
  WFRT_INLINE Verdict contains(const Estimate3& p) const { return power(p) < 0; }

  WFRT_INLINE Estimate power(const Estimate3& p) const {
    return square(sqrt(p.x * p.x + p.z * p.z) - major) + p.y * p.y - square(minor);
  }
  WFRT_INLINE Estimate bisect(const EstimatedRay& ray, float outside, float inside) const {
    constexpr int most_steps = 10;
    WFRT_KEEP_LOOP
    for (int step = 0; step < most_steps; ++step) {
      const float middle = 0.5F * (outside + inside);
      const Verdict within = contains(ray.at(middle));
      if (within.in_doubt()) break;
      (within.surely ? inside : outside) = middle;
    }
    return ((Estimate(outside) + inside) * 0.5F).widened(((Estimate(inside) - outside) * 0.5F).high());
  }
};

struct RoundedQuadric {
  Estimate3 squares, half_mixed, half_linear;
  Estimate constant;

  template <class Offer>
  WFRT_INLINE void cross(const EstimatedRay& ray, Offer&& offer) const {
    const float start = ray.middle();
    const Estimate3 o = ray.at(start), d = ray.direction;
    estimate_roots(dot(form(d), d), dot(form(o) + half_linear, d), value(o), [&](Estimate s, Verdict real) {
      offer(start + s, real && start + s < Estimate::of(farthest_root));
    });
  }
  WFRT_INLINE Verdict contains(const Estimate3& p) const { return value(p) < Estimate::of(face_tolerance); }

  // The symmetric matrix of the terms of second degree, times p.
  WFRT_INLINE Estimate3 form(const Estimate3& p) const {
    const Estimate3& m = half_mixed;
    return p * squares + Estimate3{m.x * p.y + m.y * p.z, m.x * p.x + m.z * p.z, m.y * p.x + m.z * p.y};
  }
  WFRT_INLINE Estimate value(const Estimate3& p) const { return dot(form(p) + half_linear * 2, p) + constant; }
};

}  // namespace wfrt
