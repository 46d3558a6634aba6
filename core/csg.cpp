#include "core/csg.h"

#include "core/shapes/visit.h"

namespace wfrt {
namespace {

WFRT_HD inline bool crosses_node(const SceneView& scene, Index node, Vec3d point, Vec3d direction) {
  const Vec3d step = normalize(direction) * (1e-6 * largest(abs(point)) + 1e-7);
  return node_contains(scene, node, point - step) != node_contains(scene, node, point + step);
}

// Whether a point on the surface of a leaf is on the surface of its whole tree.
WFRT_APART WFRT_OUTLINE bool tree_keeps(const SceneView& scene, Index leaf, const Vec3d& point,
                                        const Vec3d& direction) {
  const auto& nodes = scene.geometry.csg_nodes;
  for (Index child = leaf; nodes[child].parent != no_index; child = nodes[child].parent) {
    const Index parent = nodes[child].parent;
    if (nodes[parent].op == CsgOp::join) continue;
    const bool wanted = nodes[parent].op == CsgOp::intersection;
    for (Index other = parent + 1; other < nodes[parent].end; other = nodes[other].end) {
      if (other == child || node_contains(scene, other, point) == wanted) continue;
      // Two parts of a merge, or two cutters, whose faces are flush each hold the other's face. It stays if the ray
      // enters or leaves the whole there.
      const bool may_be_flush = !wanted || nodes[leaf].inverted;
      if (!may_be_flush || !crosses_node(scene, other, point, direction) ||
          !crosses_node(scene, parent, point, direction))
        return false;
      break;
    }
  }
  return true;
}

WFRT_HD inline ShapeRay in_doubles(const ShapeRay& ray) { return ray; }
WFRT_HD inline ShapeRay in_doubles(const Ray& ray) {
  // The slack admits hits that round to t_max, among which the caller picks by id.
  constexpr double slack = 1 + 1e-7;
  return {widen(ray.origin), widen(ray.direction), ray.t_min, ray.t_max * slack};
}

// One function for each type of shape, so that a simple shape's ray stays in registers.
template <class Record, class AnyRay>
WFRT_FLAT WFRT_OUTLINE bool hit_record(const SceneView& scene, const Solid& solid, const Record& record,
                                       const AnyRay& given, ShapeHit& hit) {
  const ShapeRay ray = in_doubles(given);
  ShapeRay local{solid.to_shape.point(ray.origin), solid.to_shape.vector(ray.direction), ray.t_min, ray.t_max};
  if constexpr (std::is_same_v<Record, PolynomialShape>) {
    // Its roots come much faster from a short stretch. That ignores t_max, so that the hit does not vary with it.
    const Stretch near = stretch_in_box(ray, widen(solid.bounds));
    local.t_min = max(local.t_min, near.enter);
    local.t_max = near.leave;
  }
  while (record.hit({scene, solid.shape.flags}, local, hit) && hit.t > local.t_min && hit.t < ray.t_max) {
    if (solid.node == no_index) return true;
    const Vec3d point = ray.at(hit.t);
    if (kept_bounds(solid).contains(narrow(point)) && tree_keeps(scene, solid.node, point, ray.direction)) return true;
    local.t_min = hit.t;
  }
  return false;
}

template <class AnyRay>
WFRT_HD inline bool hit_any(const SceneView& scene, const Solid& solid, const AnyRay& ray, ShapeHit& hit) {
  return visit_record(scene, solid.shape,
                      [&](const auto& record) { return hit_record(scene, solid, record, ray, hit); });
}

}  // namespace

template <int levels>
WFRT_OUTLINE bool node_contains(const SceneView& scene, Index node, const Vec3d& point) {
  const auto& nodes = scene.geometry.csg_nodes;
  const Vec3f rounded = narrow(point);
  for (Index at = node;;) {
    bool inside = nodes[at].bounds.contains(rounded);
    if (inside && nodes[at].op == CsgOp::leaf) {
      const Solid& solid = scene.geometry.solids[nodes[at].solid];
      inside = shape_contains<levels>(scene, solid.shape, solid.to_shape.point(point));
    } else if (inside && nodes[at].end > at + 1) {
      ++at;
      continue;
    } else {
      inside = inside && nodes[at].op == CsgOp::intersection;
    }
    // Climb while the answer settles the parent too, or was its last child's.
    for (;;) {
      inside = inside != nodes[at].inverted;
      if (at == node) return inside;
      const CsgNode& parent = nodes[nodes[at].parent];
      if (inside == (parent.op == CsgOp::intersection) && nodes[at].end != parent.end) break;
      at = nodes[at].parent;
    }
    at = nodes[at].end;
  }
}

#ifndef __CUDACC__
template bool node_contains<0>(const SceneView&, Index, const Vec3d&);
template bool node_contains<1>(const SceneView&, Index, const Vec3d&);
template bool node_contains<2>(const SceneView&, Index, const Vec3d&);
template bool node_contains<3>(const SceneView&, Index, const Vec3d&);
#endif

WFRT_OUTLINE bool hit_solid(const SceneView& scene, Index solid, const ShapeRay& ray, ShapeHit& hit) {
  return hit_any(scene, scene.geometry.solids[solid], ray, hit);
}

WFRT_OUTLINE bool hit_solid(const SceneView& scene, Index solid, const Ray& ray, ShapeHit& hit) {
  return hit_any(scene, scene.geometry.solids[solid], ray, hit);
}

}  // namespace wfrt
