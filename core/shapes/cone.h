#pragma once

#include "core/math/roots.h"
#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// A cone or cylinder about the z axis, from z = 0 to z = 1.
struct ConeShape : LaneShape {
  double radius;  // at z = 0
  double flare;   // what the radius gains up to z = 1

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& use, Crossings& crossings) const {
    const auto& ray = crossings.ray;
    using Real = decltype(ray.t_min);
    const Vec3<Real> d = ray.direction;
    // Solving from a point near the cone keeps the precision of thin, distant ones.
    const Real across = d.x * d.x + d.y * d.y, growth = flare * d.z;
    const Real start = -(ray.origin.x * d.x + ray.origin.y * d.y + (radius + flare * ray.origin.z) * growth) /
                       max(across + growth * growth, Real(1e-300));
    const Vec3<Real> o = ray.at(start);
    const Real r = radius + flare * o.z, excess = o.x * o.x + o.y * o.y - r * r;
    const auto wall =
        solve_quadratic<Real>(across - growth * growth, o.x * d.x + o.y * d.y - r * growth, excess, crossings.active);
    // A ray that crosses no wall meets a cylinder only along its axis.
    if (flare == 0 && none(wall.found || (crossings.active && excess <= 0))) return;
    const auto offer_wall = [&](Real s) {
      const Real z = o.z + s * d.z;
      crossings.offer(start + s, first_wall, wall.found && z >= 0 && z <= 1);
    };
    offer_wall(wall.low);
    if (use.capped()) {
      const Real per_z = 1 / d.z;
      for (Index cap = low_cap; cap <= high_cap; ++cap) {
        const Real t = (cap - ray.origin.z) * per_z;
        const Vec3<Real> p = ray.at(t);
        crossings.offer(t, cap, p.x * p.x + p.y * p.y <= square(radius + flare * cap));
      }
    }
    offer_wall(wall.high);
  }
  template <class Real>
  WFRT_HD MaskOf<Real> contains(const ShapeUse& /*use*/, const Vec3<Real>& p, Mask /*active*/) const {
    return p.z > -face_tolerance && p.z < 1 + face_tolerance &&
           p.x * p.x + p.y * p.y < square(radius + flare * p.z) * (1 + face_tolerance);
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& p, UInt part, Mask /*active*/) const {
    return flat_normals(select(part == first_wall, Double3{p.x, p.y, -flare * (radius + flare * p.z)},
                               Double3{0, 0, select(part == low_cap, -1.0, 1.0)}));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
