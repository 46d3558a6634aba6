// A bounding hierarchy over items that each reach a sphere about their position, such as irradiance records.
#pragma once

#include <vector>

#include "core/base/tables.h"
#include "core/math/bounds.h"

namespace wfrt {

// Nodes are stored depth first, so a walk needs no stack.
struct PointNode {
  Bounds3f bounds;  // of the spheres
  Index next;       // the node after its last descendant
  Index first;      // a leaf's first item; its last is before the next node's first
};

struct ItemSphere {
  Vec3f centre;
  float radius;
};

struct PointTree {
  std::vector<PointNode> nodes;  // ends with one that only holds the number of items
  std::vector<Index> order;      // in which the items must be stored
};

// Items are sorted by the size of their spheres, and then along a Morton curve. Equal ones keep their order.
PointTree build_point_tree(const std::vector<ItemSphere>& spheres);

// Calls visit(item) in ascending order for at least the items whose sphere holds an active lane's point.
template <class T, class Visit>
WFRT_INLINE void for_each_item_near(Span<PointNode> nodes, const Vec3<T>& point, MaskOf<T> active, Visit&& visit) {
  for (Index at = 0; at + 1 < nodes.size();) {
    const PointNode& node = nodes[at];
    if (none(active && node.bounds.contains(point))) {
      at = node.next;
      continue;
    }
    ++at;
    for (Index item = node.first; item < nodes[at].first; ++item) visit(item);
  }
}

}  // namespace wfrt
