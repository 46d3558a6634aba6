#include "core/intersect/csg.h"

#include "core/intersect/csg_walk.h"
#include "core/shapes/shape.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// The active lanes in which the ray enters or leaves the node at the point.
WFRT_HD Mask crosses_node(const SceneView& scene, Index node, const Double3& point, const Double3& step, Mask active) {
  if (none(active)) return active;
  return node_contains(scene, node, point - step, active) != node_contains(scene, node, point + step, active);
}

}  // namespace

template <int levels>
WFRT_FLATTEN WFRT_HD_NOINLINE Mask node_contains(const SceneView& scene, Index node, const Double3& point,
                                                 Mask active) {
  const Float3 rounded = narrow(point);
  return walk_subtree(
      scene.geometry.csg_nodes, node, active, [&](const Bounds3f& bounds) { return bounds.contains(rounded); },
      [&](Index index, Mask lanes) {
        const Solid& solid = scene.geometry.solids[index];
        return shape_contains<levels>(scene, solid.shape, solid.to_shape.point(point), lanes);
      });
}

#ifndef __CUDACC__
template Mask node_contains<0>(const SceneView&, Index, const Double3&, Mask);
template Mask node_contains<1>(const SceneView&, Index, const Double3&, Mask);
template Mask node_contains<2>(const SceneView&, Index, const Double3&, Mask);
template Mask node_contains<3>(const SceneView&, Index, const Double3&, Mask);
#endif

WFRT_HD_NOINLINE Mask tree_keeps(const SceneView& scene, Index leaf, const Double3& point, const Double3& direction,
                                 Mask active) {
  const Span<CsgNode> nodes = scene.geometry.csg_nodes;
  for (Index child = leaf; nodes[child].parent != no_index && any(active); child = nodes[child].parent) {
    const Index parent = nodes[child].parent;
    if (nodes[parent].op == CsgOp::union_) continue;
    const bool must_be_inside = nodes[parent].op == CsgOp::intersection;
    Mask undecided = active;
    for (Index other = parent + 1; other < nodes[parent].end && any(undecided); other = nodes[other].end) {
      if (other == child) continue;
      const Mask inside = node_contains(scene, other, point, undecided);
      const Mask hidden = must_be_inside ? undecided && !inside : inside;
      undecided &= !hidden;
      active &= !hidden;
      // Two parts of a merge, or two cutters, whose faces are flush each hold the other's face. It stays if the ray
      // enters or leaves the whole there.
      if (any(hidden) && (!must_be_inside || nodes[leaf].inverted)) {
        const Double3 step = widen(normalize(narrow(direction)) * flush_reach(narrow(point)));
        active |= crosses_node(scene, parent, point, step, crosses_node(scene, other, point, step, hidden));
      }
    }
  }
  return active;
}

}  // namespace wfrt::inline WFRT_TARGET
