#pragma once

#include "core/math/roots.h"
#include "core/shapes/axial_ray.h"
#include "core/shapes/part_tree.h"

namespace wfrt::inline WFRT_TARGET {

struct SorSegment {
  Polynomial<3> radius_squared;  // of y - low
  double low, high;
  Bounds3f ring;  // in the (radius, y) plane
};

// A surface of revolution about y, whose radius is a function of y. Segments ascend.
struct SorShape : LaneShape {
  RecordArray<SorSegment> segments;
  RecordArray<PartNode> tree;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& use, Crossings& crossings) const {
    const ShapeRayLanes& ray = crossings.ray;
    const Span<SorSegment> all = items_of(*this, segments);
    for (Index cap = low_cap; use.capped() && cap <= high_cap; ++cap) {
      const SorSegment& end = all[cap == low_cap ? 0 : all.size() - 1];
      const double y = cap == low_cap ? end.low : end.high;
      const Double t = (y - ray.origin.y) / ray.direction.y;
      const Double3 p = ray.at(t);
      crossings.offer(t, cap, p.x * p.x + p.z * p.z <= end.radius_squared(y - end.low));
    }
    const AxialRay axial(ray);
    const auto intersect_segment = [&](Index i, Mask lanes) {
      const SorSegment& segment = all[i];
      IntervalLanes near = axial.within(segment.ring);
      near.clip(ray.origin.y, ray.direction.y, segment.low, segment.high);
      const Double width = near.leave - near.enter;
      const Polynomial<1, Double> run{{near.enter - axial.start, width}};
      const auto radius =
          segment.radius_squared.as<Double>().over(ray.at(near.enter).y - segment.low, axial.climb * width);
      const auto roots = piece_roots(run * run * axial.spread + axial.aside - radius, lanes && near.meets(ray));
      for (int n = 0; n < roots.count; ++n)
        crossings.offer(near.enter + roots.x[n] * width, first_wall + i, roots.found[n]);
    };
    for_each_part_where(
        items_of(*this, tree), [&](const Bounds3f& box) { return crossings.active && axial.meets_ring(box, ray); },
        intersect_segment);
  }
  WFRT_HD_NOINLINE Mask contains(const ShapeUse& /*use*/, const Double3& p, Mask active) const {
    Mask inside = false;
    for_each_part_where(
        items_of(*this, tree), [&](const Bounds3f& box) { return active && box.low.y <= p.y && p.y <= box.high.y; },
        [&](Index i, Mask lanes) {
          const SorSegment& segment = items_of(*this, segments)[i];
          inside |= lanes && p.y >= segment.low && p.y <= segment.high &&
                    p.x * p.x + p.z * p.z <= segment.radius_squared(p.y - segment.low);
        });
    return inside;
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& p, UInt part, Mask active) const {
    Double3 normal{0, select(part == low_cap, -1.0, 1.0), 0};
    for_each_unique(part, active && part >= first_wall, [&](Index wall, Mask lanes) {
      const SorSegment& segment = items_of(*this, segments)[wall - first_wall];
      normal = select(lanes, Double3{p.x, -0.5 * segment.radius_squared.derivative()(p.y - segment.low), p.z}, normal);
    });
    return flat_normals(normal);
  }
  // The wall takes v from 0 to 1, and the caps go on from there towards their centres.
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d p, Index part) const {
    const Span<SorSegment> all = items_of(*this, segments);
    const double radius = sqrt(p.x * p.x + p.z * p.z);
    if (part == low_cap) return {turn_about_y(p), radius / sqrt(all[0].radius_squared(0.0)) - 1};
    const SorSegment& segment = all[part == high_cap ? all.size() - 1 : part - first_wall];
    const double height = segment.high - segment.low;
    if (part == high_cap) return {turn_about_y(p), 2 - radius / sqrt(segment.radius_squared(height))};
    return {turn_about_y(p), (part - first_wall + (p.y - segment.low) / height) / all.size()};
  }
};

}  // namespace wfrt::inline WFRT_TARGET
