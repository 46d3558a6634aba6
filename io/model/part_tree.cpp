#include "io/model/part_tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace wfrt {
namespace {

struct BoundedPart {
  Bounds3f bounds;
  Index index;
};
using BoundedParts = std::span<BoundedPart>;

Bounds3f bounds_of_parts(BoundedParts parts) {
  Bounds3f all;
  for (const BoundedPart& part : parts) all.add(part.bounds);
  return all;
}

struct PartBin {
  Bounds3f bounds;
  std::size_t count = 0;

  void add(const PartBin& other) {
    bounds.add(other.bounds);
    count += other.count;
  }
  double cost() const {
    const Vec3d size = widen(bounds.size());
    return count == 0 ? infinity : static_cast<double>(count) * dot(size, Vec3d{size.y, size.z, size.x});
  }
};

// Reorders the parts and returns how many go to the first child: by the surface area heuristic over bins on the
// longest axis, or half of them where that fails or `must_halve`.
std::size_t split_parts(BoundedParts parts, bool must_halve) {
  Bounds3d centres;
  for (const BoundedPart& part : parts) centres.add(widen(part.bounds).centre());
  const Vec3d size = centres.size();
  const int axis = size.x == max_component(size) ? 0 : size.y == max_component(size) ? 1 : 2;
  const auto centre_of = [axis](const BoundedPart& part) { return widen(part.bounds).centre()[axis]; };

  if (!must_halve && parts.size() > 4 && size[axis] > 0) {
    constexpr int bin_count = 12;
    const double scale = bin_count * 0.999 / size[axis];
    const auto bin_of = [&](const BoundedPart& part) {
      return static_cast<int>((centre_of(part) - centres.low[axis]) * scale);
    };
    std::array<PartBin, bin_count> bins;
    for (const BoundedPart& part : parts) bins[bin_of(part)].add({part.bounds, 1});
    std::array<PartBin, bin_count> from_here = bins;
    for (int i = bin_count - 2; i > 0; --i) from_here[i].add(from_here[i + 1]);
    PartBin before;
    int best = 1;
    double least = infinity;
    for (int i = 1; i < bin_count; ++i) {
      before.add(bins[i - 1]);
      if (const double cost = before.cost() + from_here[i].cost(); cost < least) {
        least = cost;
        best = i;
      }
    }
    return std::partition(parts.begin(), parts.end(), [&](const BoundedPart& part) { return bin_of(part) < best; }) -
           parts.begin();
  }
  const std::size_t half = parts.size() / 2;
  std::nth_element(parts.begin(), parts.begin() + half, parts.end(),
                   [&](const BoundedPart& a, const BoundedPart& b) { return centre_of(a) < centre_of(b); });
  return half;
}

Index add_part_node(Vector<PartNode>& tree, BoundedParts parts, int depth) {
  if (parts.size() == 1) return parts[0].index | part_bit;
  const Index index = append(tree, {});
  const std::size_t first = split_parts(parts, depth + std::bit_width(parts.size()) >= max_part_depth - 1U);
  for (int side = 0; side < 2; ++side) {
    const BoundedParts own = side == 0 ? parts.first(first) : parts.subspan(first);
    const Index child = add_part_node(tree, own, depth + 1);
    tree[index].child[side] = child;
    tree[index].bounds[side] = bounds_of_parts(own);
  }
  return index;
}

}  // namespace

Vector<PartNode> build_part_tree(const Vector<Bounds3d>& parts) {
  constexpr double largest_float = 1e37;
  const Bounds3d representable = Bounds3d{{}, {}}.padded(largest_float);
  Vector<BoundedPart> kept;
  kept.reserve(parts.size());
  for (Index i = 0; i < parts.size(); ++i) {
    const Bounds3d box = parts[i].overlap(representable);
    // The margin gives flat parts some thickness, also where they lie in a plane through the origin.
    if (box.contains(box.centre())) kept.push_back({narrow(box.padded(max_component(box.size()) * 1e-7)), i});
  }
  Vector<PartNode> tree;
  tree.reserve(kept.size());
  if (kept.size() == 1) tree.push_back({{kept[0].bounds, {}}, {kept[0].index | part_bit, no_index}});
  if (kept.size() > 1) add_part_node(tree, kept, 0);
  return tree;
}

}  // namespace wfrt
