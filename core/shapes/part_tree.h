// A bounding hierarchy over the parts of one shape. io/model/part_tree.h builds it.
#pragma once

#include "core/base/tables.h"
#include "core/math/bounds.h"
#include "core/scene/ray.h"

namespace wfrt {

// Node 0 is the root. A child is a later node, or part_bit | a part's index, or missing, with empty bounds.
struct PartNode {
  Bounds3f bounds[2];
  Index child[2] = {no_index, no_index};
};
inline constexpr Index part_bit = 1U << 31;
inline constexpr int max_part_depth = 48;

// Calls visit(part) for each part whose bounds meet the ray, the nearer ones first as far as bounds tell. `visit` may
// lower ray.t_max to skip what lies behind.
template <class Visit>
WFRT_HD inline void for_each_part_along(Span<PartNode> tree, const ShapeRay& ray, Visit&& visit) {
  if (tree.empty()) return;
  const auto inverse = [](double rate) { return 1 / (rate == 0 ? 1e-200 : rate); };
  const Vec3d scale{inverse(ray.direction.x), inverse(ray.direction.y), inverse(ray.direction.z)};
  // Infinity where the ray misses.
  const auto entry = [&](const Bounds3f& box) -> double {
    const Vec3d a = (widen(box.low) - ray.origin) * scale, b = (widen(box.high) - ray.origin) * scale;
    const double enter = max(max_component(min(a, b)), ray.t_min), leave = min(min_component(max(a, b)), ray.t_max);
    return enter <= leave ? enter : infinity;
  };

  Index waiting[max_part_depth];
  double waiting_entry[max_part_depth];
  int count = 0;
  for (Index at = 0;;) {
    if ((at & part_bit) == 0) {
      const PartNode& node = tree[at];
      const double first = entry(node.bounds[0]), second = node.child[1] == no_index ? infinity : entry(node.bounds[1]);
      const int nearer = second < first ? 1 : 0;
      if (max(first, second) < infinity) {
        waiting[count] = node.child[1 - nearer];
        waiting_entry[count++] = max(first, second);
      }
      if (min(first, second) < infinity) {
        at = node.child[nearer];
        continue;
      }
    } else {
      visit(at & ~part_bit);
    }
    while (count > 0 && waiting_entry[count - 1] > ray.t_max) --count;
    if (count == 0) return;
    at = waiting[--count];
  }
}

// Calls visit(part, lanes) for each part for whose bounds meets(box) gives some lanes, in one fixed order.
template <class Meets, class Visit>
WFRT_INLINE void for_each_part_where(Span<PartNode> tree, Meets&& meets, Visit&& visit) {
  if (tree.empty()) return;
  Index waiting[max_part_depth + 1];
  waiting[0] = 0;
  for (int count = 1; count > 0;) {
    const PartNode& node = tree[waiting[--count]];
    WFRT_KEEP_LOOP
    for (int side = 0; side < 2; ++side) {
      const Index child = node.child[side];
      if (child == no_index) continue;
      const auto lanes = meets(node.bounds[side]);
      if (none(lanes)) continue;
      if ((child & part_bit) != 0) {
        visit(child & ~part_bit, lanes);
      } else {
        waiting[count++] = child;
      }
    }
  }
}

template <class Visit>
WFRT_HD inline void for_each_part_at(Span<PartNode> tree, Vec3d point, Visit&& visit) {
  const Vec3f rounded = narrow(point);
  for_each_part_where(
      tree, [&](const Bounds3f& box) { return box.contains(rounded); },
      [&](Index part, bool /*lanes*/) { visit(part); });
}

}  // namespace wfrt
