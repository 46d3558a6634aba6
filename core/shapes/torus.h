#pragma once

#include "core/math/roots.h"
#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// About the y axis. Where minor > major it has an inner spindle too.
struct TorusShape : LaneShape {
  double major;
  double minor;

  // The part of a ray's line on which it may cross the surface.
  template <class Real>
  WFRT_INLINE BasicInterval<Real> bounding_interval(const BasicShapeRay<Real>& ray) const {
    constexpr double margin = 1.001;
    BasicInterval<Real> near = interval_in_sphere(ray, {}, major + minor * margin);
    near.clip(ray.origin.y, ray.direction.y, -minor * margin, minor * margin);
    return near;
  }

  // Calls visit(t, lanes) for the crossings beyond t_min in order. It returns the lanes that want no more.
  template <class Visit>
  WFRT_INLINE void for_each_crossing(const ShapeRayLanes& ray, Mask active, Visit&& visit) const {
    const IntervalLanes near = bounding_interval(ray);
    active &= near.meets(ray);
    if (none(active)) return;
    const Double start = near.search_start(ray), width = near.leave - start;
    const Double3 o = ray.at(start), d = ray.direction * width;
    const Polynomial<2, Double> axial{{o.x * o.x + o.z * o.z, 2 * (o.x * d.x + o.z * d.z), d.x * d.x + d.z * d.z}};
    if (major > minor) active &= max(axial.c[0], axial(1.0)) >= square(major - minor);
    if (none(active)) return;
    // In this form the large terms cancel before they are squared, which thin rings need.
    const Polynomial<1, Double> y{{o.y, d.y}};
    const Polynomial<2, Double> height = y * y - square(minor), power = axial + height - square(major);
    visit_roots(power * power + height * (4 * square(major)), Double(0), Double(1), active,
                [&](Double u, Mask lanes) { return visit(start + u * width, lanes); });
  }

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    for_each_crossing(crossings.ray, crossings.active, [&](Double t, Mask lanes) {
      crossings.offer(t, 0, lanes);
      return lanes && !(crossings.active && t < crossings.ray.t_max);
    });
  }
  template <class Real>
  WFRT_HD MaskOf<Real> contains(const ShapeUse& /*use*/, const Vec3<Real>& p, Mask /*active*/) const {
    return square(sqrt(p.x * p.x + p.z * p.z) - major) + p.y * p.y <= square(minor);
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& p, UInt /*part*/, Mask /*active*/) const {
    return flat_normals(p - normalize(Double3{p.x, 0, p.z}) * major);
  }
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d p, Index /*part*/) const {
    return {0.5 - atan2(p.z, p.x) / (2 * pi), 0.5 + atan2(p.y, sqrt(p.x * p.x + p.z * p.z) - major) / (2 * pi)};
  }
};

}  // namespace wfrt::inline WFRT_TARGET
