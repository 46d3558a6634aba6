#pragma once

#include "core/math/roots.h"
#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// Unbounded curved shapes end at this distance, as in POV-Ray. Rounding would otherwise give far, false hits.
inline constexpr double farthest_root = 1e7;

// Inside where its value is negative.
struct QuadricShape : LaneShape {
  Vec3d squares;  // of xx, yy, zz
  Vec3d mixed;    // of xy, xz, yz
  Vec3d linear;
  double constant;

  // The gradient of the terms of second degree.
  template <class Real = double>
  WFRT_INLINE Vec3<Real> quadratic_gradient(const Vec3<Real>& p) const {
    return p * squares * 2 +
           Vec3<Real>{mixed.x * p.y + mixed.y * p.z, mixed.x * p.x + mixed.z * p.z, mixed.y * p.x + mixed.z * p.y};
  }
  template <class Real = double>
  WFRT_INLINE Real value(const Vec3<Real>& p) const {
    return dot(quadratic_gradient(p) * 0.5 + linear, p) + constant;
  }

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const auto o = crossings.ray.origin, d = crossings.ray.direction, gradient = quadratic_gradient(o);
    const auto roots = solve_quadratic(0.5 * dot(quadratic_gradient(d), d), 0.5 * dot(gradient + linear, d),
                                       dot(gradient * 0.5 + linear, o) + constant, crossings.active);
    crossings.offer(roots.low, 0, roots.found && roots.low < farthest_root);
    crossings.offer(roots.high, 0, roots.found && roots.high < farthest_root);
  }
  template <class Real>
  WFRT_HD MaskOf<Real> contains(const ShapeUse& /*use*/, const Vec3<Real>& point, Mask /*active*/) const {
    return value(point) < face_tolerance;
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& point, UInt /*part*/, Mask /*active*/) const {
    return flat_normals(quadratic_gradient(point) + linear);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
