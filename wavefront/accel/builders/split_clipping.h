// A long, thin, slanted triangle or cylinder has a box that is nearly all air. Such a shape goes into an accelerator as
// several pieces, each with a box of its own (Ernst and Greiner, "Early Split Clipping for Bounding Volume
// Hierarchies").
#pragma once

#include "wavefront/accel/leaf.h"

namespace wfrt {

// The primitive's box, cut down to where the products of a box test stay finite. It is empty if that holds nothing.
WFRT_HD inline Bounds3f finite_bounds(const SceneView& scene, PrimitiveId id) {
  const Bounds3f box = primitive_bounds(scene, id).overlap({Vec3f::all(-1e18F), Vec3f::all(1e18F)});
  return box.contains(box.centre()) ? box : Bounds3f{};
}

WFRT_HD inline Index count_pieces(const SceneView& scene, PrimitiveId id, const Bounds3f& box, Index most) {
  float own_area = 0;  // the half area of the tightest box that may be turned to fit
  if (kind_of(id) == PrimitiveKind::triangle) {
    const Leaf leaf = make_leaf(scene, id);
    own_area = length(cross(leaf.b - leaf.a, leaf.c - leaf.a));
  } else if (kind_of(id) == PrimitiveKind::cylinder) {
    const Cylinder& cylinder = scene.geometry.cylinders[index_of(id)];
    own_area = 4 * cylinder.radius * (cylinder.radius + 2 * cylinder.half_length);
  }
  if (box.empty() || !(own_area > 0)) return 1;
  constexpr float tolerated_waste = 4;
  const Vec3f size = box.size();
  const float waste = (size.x * size.y + size.y * size.z + size.z * size.x) / own_area;
  return static_cast<Index>(min(max(1.0F, waste / tolerated_waste), static_cast<float>(most)));
}

// Adds the part of an edge that lies between two planes across an axis.
WFRT_HD inline void add_clipped_edge(Bounds3f& box, Vec3f from, Vec3f to, int axis, float low, float high) {
  const float start = from[axis], end = to[axis];
  if (max(start, end) < low || min(start, end) > high) return;
  const auto inside = [&](Vec3f point) {
    const float place = clamp(point[axis], low, high);
    return place == point[axis] ? point : mix(from, to, (place - start) / (end - start));
  };
  box.add(inside(from));
  box.add(inside(to));
}

WFRT_HD inline Bounds3f piece_bounds(const SceneView& scene, PrimitiveId id, const Bounds3f& whole, Index piece,
                                     Index pieces) {
  if (pieces == 1) return whole;
  const float from = static_cast<float>(piece) / pieces, to = static_cast<float>(piece + 1) / pieces;
  const float rounding = max_component(max(abs(whole.low), abs(whole.high))) * box_slack;
  Bounds3f box;
  if (kind_of(id) == PrimitiveKind::triangle) {
    const Leaf leaf = make_leaf(scene, id);
    const Vec3f size = whole.size();
    const int axis = size.x == max_component(size) ? 0 : size.y == max_component(size) ? 1 : 2;
    const float low = whole.low[axis] + size[axis] * from - rounding,
                high = whole.low[axis] + size[axis] * to + rounding;
    add_clipped_edge(box, leaf.a, leaf.b, axis, low, high);
    add_clipped_edge(box, leaf.b, leaf.c, axis, low, high);
    add_clipped_edge(box, leaf.c, leaf.a, axis, low, high);
  } else {
    const Cylinder& cylinder = scene.geometry.cylinders[index_of(id)];
    box.add(cylinder.centre + cylinder.axis * (cylinder.half_length * (2 * from - 1)));
    box.add(cylinder.centre + cylinder.axis * (cylinder.half_length * (2 * to - 1)));
    box = box.padded(cylinder.radius);
  }
  return box.padded(rounding).overlap(whole);
}

}  // namespace wfrt
