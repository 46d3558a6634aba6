#pragma once

#include "core/shapes/record.h"

namespace wfrt {

// A ray as shapes of revolution about y see it, from its closest approach to the axis.
struct AxialRay {
  double start;   // the t of that approach
  double aside;   // the square of its distance from the axis
  double height;  // its y
  double spread;  // the square of the direction's part across the axis
  double climb;   // the direction's y

  WFRT_HD explicit AxialRay(const ShapeRay& ray) : climb(ray.direction.y) {
    const Vec3d d = ray.direction;
    spread = d.x * d.x + d.z * d.z;
    if (spread < 1e-24 * square(climb)) spread = 0;
    start = spread == 0 ? 0 : -(ray.origin.x * d.x + ray.origin.z * d.z) / spread;
    const Vec3d p = ray.at(start);
    aside = p.x * p.x + p.z * p.z;
    height = p.y;
  }

  // The stretch that lies in the cylinder that a box in the (radius, y) plane sweeps.
  WFRT_HD Stretch within(const Bounds3f& box) const {
    const double room = square<double>(box.high.x) - aside;
    if (room < 0) return {infinity, -infinity};
    const double half = spread == 0 ? infinity : std::sqrt(room / spread);
    Stretch stretch{start - half, start + half};
    stretch.clip(height - start * climb, climb, box.low.y, box.high.y);
    return stretch;
  }
  // Whether the ray passes through the ring that the box sweeps.
  WFRT_HD bool meets_ring(const Bounds3f& box, const ShapeRay& ray) const {
    const Stretch stretch = within(box);
    if (stretch.misses(ray)) return false;
    const double reach = max(start - max(stretch.enter, ray.t_min), min(stretch.leave, ray.t_max) - start);
    return box.low.x <= 0 || aside + spread * square(reach) >= square<double>(box.low.x);
  }
};

}  // namespace wfrt
