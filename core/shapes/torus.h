#pragma once

#include "core/shapes/record.h"
#include "core/shapes/roots.h"

namespace wfrt {

// About the y axis. Where minor > major it has an inner spindle too.
struct TorusShape : ShapeRecord {
  double major;
  double minor;

  // Calls visit(t) for the line's crossings in order until it returns true. It may skip those beyond the ray's ends.
  template <class Visit>
  WFRT_HD void for_each_crossing(const ShapeRay& ray, Visit&& visit) const {
    constexpr double margin = 1.001;
    Stretch near = stretch_in_ball(ray, {}, major + minor * margin);
    near.clip(ray.origin.y, ray.direction.y, -minor * margin, minor * margin);
    if (near.misses(ray)) return;
    const Vec3d o = ray.at(near.enter), d = ray.direction * (near.leave - near.enter);
    const Polynomial<2> axial{{o.x * o.x + o.z * o.z, 2 * (o.x * d.x + o.z * d.z), d.x * d.x + d.z * d.z}};
    if (major > minor && max(axial.c[0], axial(1)) < square(major - minor)) return;
    // In this form the large terms cancel before they are squared, which thin rings need.
    const Polynomial<1> y{{o.y, d.y}};
    const Polynomial<2> height = y * y - square(minor), power = axial + height - square(major);
    const double scale = 1 / (near.leave - near.enter);
    visit_unit_roots(power * power + height * (4 * square(major)), (ray.t_min - near.enter) * scale,
                     (ray.t_max - near.enter) * scale, [&](double u) { return visit(mix(near.enter, near.leave, u)); });
  }

  WFRT_OUTLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    for_each_crossing(ray, [&](double t) {
      nearest.offer(t);
      return t > ray.t_min;
    });
    return nearest.found();
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d p) const {
    return square(std::sqrt(p.x * p.x + p.z * p.z) - major) + p.y * p.y <= square(minor);
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d p, Index /*part*/) const {
    return flat_normals(p - normalize(Vec3d{p.x, 0, p.z}) * major);
  }
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d p, Index /*part*/) const {
    return {0.5 - std::atan2(p.z, p.x) / (2 * pi),
            0.5 + std::atan2(p.y, std::sqrt(p.x * p.x + p.z * p.z) - major) / (2 * pi)};
  }
};

}  // namespace wfrt
