#pragma once

#include "core/scene/nesting.h"
#include "core/shapes/box.h"
#include "core/shapes/container.h"
#include "core/shapes/isosurface_search.h"

namespace wfrt::inline WFRT_TARGET {

// Inside where a function is below the threshold, within the container. NaN is outside.
struct IsosurfaceShape : LaneShape {
  enum Part : Index { surface, cut };

  Container container;
  double threshold = 0;
  double accuracy = 0.001;
  double max_gradient = 1.1;
  double overestimate = 0;  // a steeper slope on a ray raises its max_gradient to this multiple of that slope
  Index function = 0;
  bool single_precision = false;  // is exact enough to find the surface

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& use, Crossings& crossings) const {
    const IntervalLanes near = container.interval(crossings.ray);
    const Mask active = crossings.active && near.meets(crossings.ray);
    if (none(active)) return;
    single_precision ? search<Float>(use, near, active, crossings) : search<Double>(use, near, active, crossings);
  }
  // In place of `contains`, since a function may ask this through an `object` pattern.
  template <int levels>
  WFRT_HD Mask nested_contains(const SceneView& scene, const Double3& point, Mask active) const {
    active &= container.contains(point);
    return any(active) ? active && function_at<levels>(scene, function, point, active) < threshold : active;
  }
  // Differences over `accuracy`, as in POV-Ray, whose scenes use it to soften fine detail.
  WFRT_HD_NOINLINE ShapeNormals normals(const ShapeUse& use, const Double3& p, UInt part, Mask active) const {
    const Double3 outward =
        container.round ? p - container.box.centre() : BoxShape::face_normal(BoxShape::nearest_face(container.box, p));
    active &= part == surface;
    if (none(active)) return flat_normals(outward);
    const Double here = excess(use, p, active);
    const Double3 gradient{excess(use, p + Vec3d{accuracy, 0, 0}, active) - here,
                           excess(use, p + Vec3d{0, accuracy, 0}, active) - here,
                           excess(use, p + Vec3d{0, 0, accuracy}, active) - here};
    const Double size = max_component(abs(gradient));
    return flat_normals(select(active, select(size > 0, gradient * (1 / size), Vec3d{1, 0, 0}), outward),
                        select(active, accuracy, 0.0));
  }

  WFRT_INLINE Double excess(const ShapeUse& use, const Double3& point, Mask active) const {
    return excess_of(function_at(use.scene, function, point, active));
  }

 private:
  template <class Real>
  WFRT_INLINE Real excess_of(Real value) const {
    value = value - static_cast<ElementOf<Real>>(threshold);
    return select(value < huge_value, max(value, Real(-huge_value)), Real(huge_value));
  }

  template <class Real, class Crossings>
  WFRT_HD_NOINLINE void search(Passed<ShapeUse> use, Passed<IntervalLanes> near, Mask active,
                               Crossings& crossings) const {
    // The samples do not depend on t_max, so that neither does the hit.
    const ShapeRayLanes& ray = crossings.ray;
    const Double first = max(near.enter, ray.t_min), unit = (near.leave - first) * (1.0 / search_units);
    const Vec3<Real> origin = convert<Real>(ray.at(first)), step = convert<Real>(ray.direction * unit);
    const auto value = [&](UInt rays, Int position, Mask lanes) {
      const Real units = static_cast<Real>(position);
      Vec3<Real> point;
      for (int axis = 0; axis < 3; ++axis)
        point.at(axis) = mul_add(permute(step[axis], rays), units, permute(origin[axis], rays));
      if constexpr (std::is_same_v<Real, Float>)
        return excess_of(inlined_function_at(use.scene, function, point, lanes));
      else
        return Float(excess(use, point, lanes));
    };

    SearchInterval whole{.ray = lane_numbers(), .start = 0, .length = search_units};
    whole.at_start = value(whole.ray, 0, active);
    if (use.capped()) crossings.offer(near.enter, cut, active && whole.at_start < 0);
    active &= crossings.active && first < ray.t_max;
    if (none(active)) return;
    whole.at_end = value(whole.ray, search_units, active);
    if (use.capped()) crossings.offer(near.leave, cut, active && whole.at_end < 0);
    // A change of sign proves a crossing, which is all that an opaque shadow needs to know.
    if (crossings.takes_any()) crossings.offer(near.leave, surface, active && whole.crosses());

    const Double unit_length = unit * length(ray.direction), per_unit = 1 / unit;
    whole.max_change = Float(unit_length * (max_gradient * search_units));
    const auto in_units = [](Double count) { return Int(clamp(count, 2.0, search_units + 1.0)); };
    const auto wanted_end = [&] {
      return select(crossings.active, in_units((ray.t_max - first) * per_unit + 1), Int(0));
    };
    SearchLimits limits{.finest = in_units(accuracy / unit_length + 1),
                        .end = wanted_end(),
                        .overestimate = static_cast<float>(overestimate),
                        .first_only = crossings.takes_first()};
    // The hit is on the far side of the crossing, as a ray that starts there must be.
    search_intervals(whole, active && crossings.active, limits, value, [&](int lane, int position) {
      crossings.offer(first + unit * position, surface, only_lane(lane));
      limits.end = wanted_end();
    });
  }
};

}  // namespace wfrt::inline WFRT_TARGET
