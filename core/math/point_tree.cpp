#include "core/math/point_tree.h"

#include <algorithm>

#include "core/base/intrinsics.h"

namespace wfrt {
namespace {

constexpr Index most_leaf_items = 4;
constexpr int morton_bits = 18;  // along each axis

struct KeyedItem {
  std::uint64_t key;
  Index item;

  bool operator<(const KeyedItem& other) const { return key != other.key ? key < other.key : item < other.item; }
};

std::uint64_t point_key(const ItemSphere& sphere, const Bounds3f& centres) {
  const float scale = ((1 << morton_bits) - 1) / max(max_component(centres.size()), 1e-30F);
  const Vec3<std::uint32_t> cell = convert<std::uint32_t>((sphere.centre - centres.low) * scale);
  // Radii within a factor of 4 share their top seven bits.
  std::uint64_t key = std::bit_cast<std::uint32_t>(sphere.radius) >> 24;
  for (int bit = morton_bits - 1; bit >= 0; --bit)
    key = key << 3 | (cell.x >> bit & 1) << 2 | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1);
  return key;
}

class PointTreeBuilder {
 public:
  PointTreeBuilder(const std::vector<ItemSphere>& spheres, const std::vector<KeyedItem>& sorted,
                   std::vector<PointNode>& nodes)
      : spheres_(spheres), sorted_(sorted), nodes_(nodes) {}

  // The depth is at most the keys' bits plus those of the items' number.
  Bounds3f add(Index first, Index end) {
    const Index at = append(nodes_, {.first = first});
    Bounds3f bounds;
    if (end - first <= most_leaf_items) {
      for (Index i = first; i < end; ++i) {
        const ItemSphere& sphere = spheres_[sorted_[i].item];
        bounds.add(conservative(Bounds3f{sphere.centre, sphere.centre}.padded(sphere.radius)));
      }
    } else {
      const Index middle = split(first, end);
      bounds = add(first, middle);
      bounds.add(add(middle, end));
    }
    nodes_[at].next = static_cast<Index>(nodes_.size());
    return nodes_[at].bounds = bounds;
  }

 private:
  // At the highest bit in which the keys differ.
  Index split(Index first, Index end) const {
    const std::uint64_t differing = sorted_[first].key ^ sorted_[end - 1].key;
    if (differing == 0) return first + (end - first) / 2;
    const auto is_low = [bit = highest_bit(differing)](const KeyedItem& item) { return (item.key >> bit & 1) == 0; };
    return static_cast<Index>(std::partition_point(sorted_.begin() + first, sorted_.begin() + end, is_low) -
                              sorted_.begin());
  }

  const std::vector<ItemSphere>& spheres_;
  const std::vector<KeyedItem>& sorted_;
  std::vector<PointNode>& nodes_;
};

}  // namespace

PointTree build_point_tree(const std::vector<ItemSphere>& spheres) {
  const auto count = static_cast<Index>(spheres.size());
  Bounds3f centres;
  for (const ItemSphere& sphere : spheres) centres.add(sphere.centre);
  std::vector<KeyedItem> sorted(count);
  for (Index i = 0; i < count; ++i) sorted[i] = {point_key(spheres[i], centres), i};
  std::sort(sorted.begin(), sorted.end());

  PointTree tree;
  if (count > 0) PointTreeBuilder(spheres, sorted, tree.nodes).add(0, count);
  tree.nodes.push_back({.first = count});
  for (const KeyedItem& keyed : sorted) tree.order.push_back(keyed.item);
  return tree;
}

}  // namespace wfrt
