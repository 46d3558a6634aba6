// What the accelerators hold, and the pieces of a walk that they share.
#pragma once

#include "core/intersect/primitive.h"

namespace wfrt {

// A primitive as an accelerator stores it, in the order of its leaves. Three 16-byte loads give all that a triangle or
// a sphere needs; other kinds are found by their id.
struct alignas(16) Leaf {
  Vec3f a;  // a triangle's corners; a sphere has its centre in `a` and its radius in `b.x`
  PrimitiveId id;
  Vec3f b;
  std::uint32_t hidden_from;
  Vec3f c;
  Occlusion occlusion;
};

WFRT_HD inline Leaf make_leaf(const SceneView& scene, PrimitiveId id) {
  const auto& geometry = scene.geometry;
  Leaf leaf{.id = id};
  if (kind_of(id) == PrimitiveKind::instance) return leaf;
  const Material& material = scene.materials[material_of(scene, id)];
  leaf.hidden_from = material.hidden_from;
  leaf.occlusion = occlusion_by(scene, material);
  if (kind_of(id) == PrimitiveKind::triangle) {
    const Index3 corners = geometry.triangles[index_of(id)].vertices;
    leaf.a = geometry.vertices[corners.x];
    leaf.b = geometry.vertices[corners.y];
    leaf.c = geometry.vertices[corners.z];
  } else if (kind_of(id) == PrimitiveKind::sphere) {
    leaf.a = geometry.spheres[index_of(id)].centre;
    leaf.b.x = geometry.spheres[index_of(id)].radius;
  }
  return leaf;
}

// Shapes that are 16, 256 or 4096 times the size that is typical of their group are kept apart from the rest, each size
// class in a layer of its own. A floor then neither stretches the cells nor swells the boxes of what stands on it.
inline constexpr Index size_classes = 4;

// The work of walks. A node is an octree's node, a grid's cell, or the box of one shape.
struct TraversalStats {
  std::uint64_t nodes = 0, shapes = 0;

  WFRT_HD void add_node() { ++nodes; }
  WFRT_HD void add_shapes(Index count) { shapes += count; }
};

struct NoTraversalStats {
  WFRT_HD void add_node() {}
  WFRT_HD void add_shapes(Index /*count*/) {}
};

// Boxes are widened by this share of their distances along a ray, which covers the rounding of their own test and of
// their shapes' tests.
inline constexpr float box_slack = 1e-6F;

// 1 / direction, kept finite so that no box test meets 0 times infinity.
WFRT_HD inline Vec3f reciprocal_direction(Vec3f direction) {
  const float least = max(max_component(abs(direction)) * 1e-12F, 1e-20F);
  const auto of = [least](float d) { return 1 / (std::abs(d) < least ? least : d); };
  return {of(direction.x), of(direction.y), of(direction.z)};
}

// Where the ray enters the box, not before t_min; infinity if it does not before t_max. The box must not be empty.
WFRT_HD inline float box_entry(const Bounds3f& box, const Ray& ray, Vec3f reciprocal) {
  const Vec3f a = (box.low - ray.origin) * reciprocal, b = (box.high - ray.origin) * reciprocal;
  const Vec3f slack = max(abs(a), abs(b)) * box_slack;
  const float enter = max(max_component(min(a, b) - slack), ray.t_min),
              leave = min(min_component(max(a, b) + slack), ray.t_max);
  return enter <= leave ? enter : infinity;
}

}  // namespace wfrt
