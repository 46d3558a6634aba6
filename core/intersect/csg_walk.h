// The walk of a CSG subtree that tells whether points are inside it.
#pragma once

#include "core/scene/geometry.h"

namespace wfrt::inline WFRT_TARGET {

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

// The nodes are visited in their stored order. Each lane waits at the next one that its own answer depends on.
// in_bounds(box) and in_solid(solid, lanes) give the lanes whose points are inside.
template <class InBounds, class InSolid>
WFRT_INLINE Mask walk_subtree(Span<CsgNode> nodes, Index node, Mask active, InBounds&& in_bounds, InSolid&& in_solid) {
  Mask result = false, here = active;
  UInt waiting_at = no_index;
  for (Index at = node;;) {
    const CsgNode& current = nodes[at];
    Mask inside = here && in_bounds(current.bounds);
    Index least = no_index;
    const auto send = [&](Mask lanes, NextNode next) {
      waiting_at = select(lanes, UInt(next.node), waiting_at);
      if (next.inside) result |= lanes;
      least = min(least, next.node);
    };
    if (current.op == CsgOp::leaf && any(inside)) {
      inside = in_solid(current.solid, inside);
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

}  // namespace wfrt::inline WFRT_TARGET
