#pragma once

#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// A ray as shapes of revolution about y see it, from its closest approach to the axis.
struct AxialRay {
  Double start;   // the t of that approach
  Double aside;   // the square of its distance from the axis
  Double height;  // its y
  Double spread;  // the square of the direction's part across the axis
  Double climb;   // the direction's y

  WFRT_INLINE explicit AxialRay(const ShapeRayLanes& ray) : climb(ray.direction.y) {
    const Double3 d = ray.direction;
    spread = d.x * d.x + d.z * d.z;
    const Mask along_axis = spread < 1e-24 * square(climb);
    start = select(along_axis, 0.0, -(ray.origin.x * d.x + ray.origin.z * d.z) / spread);
    spread = select(along_axis, 0.0, spread);
    const Double3 p = ray.at(start);
    aside = p.x * p.x + p.z * p.z;
    height = p.y;
    per_climb_ = 1 / select(climb == 0, 1e-100, climb);
  }

  // The interval that lies in the cylinder that a box in the (radius, y) plane sweeps.
  WFRT_INLINE IntervalLanes within(const Bounds3f& box) const {
    const Double room = square<double>(box.high.x) - aside;
    const Double half = select(room < 0, -infinity, select(spread == 0, infinity, sqrt(room / spread)));
    IntervalLanes interval{start - half, start + half};
    interval.clip(height - start * climb, climb, box.low.y, box.high.y);
    return interval;
  }

  // Whether the ray passes through the ring that the box sweeps.
  WFRT_INLINE Mask meets_ring(const Bounds3f& box, const ShapeRayLanes& ray) const {
    // Counted from `start`, the ray is at the box's heights from `first` to `last`.
    const Double a = (box.low.y - height) * per_climb_, b = (box.high.y - height) * per_climb_;
    const Double first = max(min(a, b), ray.t_min - start), last = min(max(a, b), ray.t_max - start);
    const Double nearest = max(max(first, -last), 0.0), farthest = max(-first, last);
    return first <= last && aside + spread * square(nearest) <= square<double>(box.high.x) &&
           !(aside + spread * square(farthest) < square<double>(max(box.low.x, 0.0F)));
  }

 private:
  Double per_climb_;
};

}  // namespace wfrt::inline WFRT_TARGET
