#include "core/intersect/csg.h"

#include "core/shapes/shape.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// Where the walk of a subtree goes on once it is known whether a point is inside one of its nodes.
struct NextNode {
  Index node;   // no_index if the whole subtree is settled
  bool inside;  // the answer in that case
};

// Climbs while the answer settles the parent too, or was its last child's.
WFRT_INLINE NextNode next_node(Span<CsgNode> nodes, Index root, Index at, bool inside) {
  for (;; at = nodes[at].parent) {
    inside = inside != nodes[at].inverted;
    if (at == root) return {no_index, inside};
    const CsgNode& parent = nodes[nodes[at].parent];
    if (inside == (parent.op == CsgOp::intersection) && nodes[at].end != parent.end) return {nodes[at].end, false};
  }
}

// The active lanes in which the ray enters or leaves the node at the point.
WFRT_HD Mask crosses_node(const SceneView& scene, Index node, const Double3& point, const Double3& step, Mask active) {
  if (none(active)) return active;
  return node_contains(scene, node, point - step, active) != node_contains(scene, node, point + step, active);
}

}  // namespace

// The nodes are visited in their stored order. Each lane waits at the next one that its own answer depends on.
template <int levels>
WFRT_HD_NOINLINE Mask node_contains(const SceneView& scene, Index node, const Double3& point, Mask active) {
  const Span<CsgNode> nodes = scene.geometry.csg_nodes;
  const Float3 rounded = narrow(point);
  Mask result = false, here = active;
  UInt waiting_at = no_index;
  for (Index at = node;;) {
    const CsgNode& current = nodes[at];
    Mask inside = here && current.bounds.contains(rounded);
    Index least = no_index;
    const auto send = [&](Mask lanes, NextNode next) {
      waiting_at = select(lanes, UInt(next.node), waiting_at);
      if (next.inside) result |= lanes;
      least = min(least, next.node);
    };
    if (current.op == CsgOp::leaf && any(inside)) {
      const Solid& solid = scene.geometry.solids[current.solid];
      inside = shape_contains<levels>(scene, solid.shape, solid.to_shape.point(point), inside);
    } else if (current.end == at + 1 && current.op != CsgOp::intersection) {
      inside = false;
    }
    if (any(inside)) send(inside, current.end > at + 1 ? NextNode{at + 1, false} : next_node(nodes, node, at, true));
    if (any(here && !inside)) send(here && !inside, next_node(nodes, node, at, false));
    at = any(waiting_at < least) ? min_lane(waiting_at) : least;
    if (at == no_index) return result;
    here = waiting_at == at;
  }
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
        const Float reach = 1e-6F * max_component(abs(narrow(point))) + 1e-7F;
        const Double3 step = widen(normalize(narrow(direction)) * reach);
        active |= crosses_node(scene, parent, point, step, crosses_node(scene, other, point, step, hidden));
      }
    }
  }
  return active;
}

}  // namespace wfrt::inline WFRT_TARGET
