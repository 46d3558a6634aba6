#pragma once

#include "core/shapes/axial_ray.h"
#include "core/shapes/part_tree.h"
#include "core/shapes/roots.h"

namespace wfrt {

struct SorSegment {
  Polynomial<3> radius_squared;  // of y - low
  double low, high;
  Bounds3f ring;  // in the (radius, y) plane
};

// A surface of revolution about y, whose radius is a function of y. Segments ascend.
struct SorShape : ShapeRecord {
  RecordArray<SorSegment> segments;
  RecordArray<PartNode> tree;

  WFRT_OUTLINE bool hit(const ShapeUse& use, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    const Span<SorSegment> all = items_of(*this, segments);
    for (Index cap = low_cap; use.capped() && cap <= high_cap; ++cap) {
      const SorSegment& end = all[cap == low_cap ? 0 : all.size() - 1];
      const double y = cap == low_cap ? end.low : end.high, t = (y - ray.origin.y) / ray.direction.y;
      const Vec3d p = ray.at(t);
      if (p.x * p.x + p.z * p.z <= end.radius_squared(y - end.low)) nearest.offer(t, cap);
    }
    const AxialRay axial(ray);
    const auto cross_segment = [&](Index i) {
      const SorSegment& segment = all[i];
      Stretch near = axial.within(segment.ring);
      near.clip(ray.origin.y, ray.direction.y, segment.low, segment.high);
      if (near.misses(nearest.ray)) return;
      const double width = near.leave - near.enter;
      const Polynomial<1> run{{near.enter - axial.start, width}};
      const Polynomial<3> radius = segment.radius_squared.over(ray.at(near.enter).y - segment.low, axial.climb * width);
      for (const double u : piece_roots(run * run * axial.spread + axial.aside - radius)) {
        nearest.offer(near.enter + u * width, first_wall + i);
      }
    };
    for_each_part_where(
        items_of(*this, tree), [&](const Bounds3f& box) { return axial.meets_ring(box, nearest.ray); }, cross_segment);
    return nearest.found();
  }
  WFRT_OUTLINE bool contains(const ShapeUse& /*use*/, Vec3d p) const {
    bool inside = false;
    for_each_part_where(
        items_of(*this, tree), [&](const Bounds3f& box) { return box.low.y <= p.y && p.y <= box.high.y; },
        [&](Index i) {
          const SorSegment& segment = items_of(*this, segments)[i];
          inside |= p.y >= segment.low && p.y <= segment.high &&
                    p.x * p.x + p.z * p.z <= segment.radius_squared(p.y - segment.low);
        });
    return inside;
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d p, Index part) const {
    if (part < first_wall) return flat_normals({0, part == low_cap ? -1.0 : 1.0, 0});
    const SorSegment& segment = items_of(*this, segments)[part - first_wall];
    return flat_normals({p.x, -0.5 * segment.radius_squared.derivative()(p.y - segment.low), p.z});
  }
  // The wall takes v from 0 to 1, and the caps go on from there towards their centres.
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d p, Index part) const {
    const Span<SorSegment> all = items_of(*this, segments);
    const double radius = std::sqrt(p.x * p.x + p.z * p.z);
    if (part == low_cap) return {turn_about_y(p), radius / std::sqrt(all[0].radius_squared(0)) - 1};
    const SorSegment& segment = all[part == high_cap ? all.size() - 1 : part - first_wall];
    const double height = segment.high - segment.low;
    if (part == high_cap) return {turn_about_y(p), 2 - radius / std::sqrt(segment.radius_squared(height))};
    return {turn_about_y(p), (part - first_wall + (p.y - segment.low) / height) / all.size()};
  }
};

}  // namespace wfrt
