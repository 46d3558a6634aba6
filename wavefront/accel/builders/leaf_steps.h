// The steps that every accelerator starts with: from the primitives of all groups to one array of leaves, sorted by
// group, size class and Morton code.
#pragma once

#include "core/base/intrinsics.h"
#include "wavefront/accel/builders/split_clipping.h"

namespace wfrt {

using SortKey = std::uint64_t;

// The first index in the range for which `reached` holds, or its end. `reached` must hold for all after that.
template <class Predicate>
WFRT_HD Index first_where(Range range, Predicate&& reached) {
  Index low = range.first, high = range.end();
  while (low < high) {
    const Index middle = low + (high - low) / 2;
    if (reached(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

// The primitives of all groups, numbered in one row.
struct PrimitiveRow {
  const Index* group_starts;  // one more than there are groups
  Index most_pieces;

  WFRT_HD Index group_of(const SceneView& scene, Index item) const {
    return first_where({0, scene.geometry.groups.size()}, [&](Index g) { return group_starts[g + 1] > item; });
  }

  WFRT_HD PrimitiveId id_of(const SceneView& scene, Index group_index, Index item) const {
    const Group& group = scene.geometry.groups[group_index];
    Index rest = item - group_starts[group_index];
    if (rest < group.triangles.count) return primitive_id(PrimitiveKind::triangle, group.triangles.first + rest);
    rest -= group.triangles.count;
    if (rest < group.spheres.count) return primitive_id(PrimitiveKind::sphere, group.spheres.first + rest);
    rest -= group.spheres.count;
    if (rest < group.cylinders.count) return primitive_id(PrimitiveKind::cylinder, group.cylinders.first + rest);
    rest -= group.cylinders.count;
    if (rest < group.solids.count) return primitive_id(PrimitiveKind::solid, group.solids.first + rest);
    return primitive_id(PrimitiveKind::instance, group.instances.first + rest - group.solids.count);
  }
};

// A box that many threads can grow at once. It is empty when zeroed.
struct SharedBounds {
  Index3 negated_low, high;

  WFRT_HD void add(const Bounds3f& box) {
    for (int axis = 0; axis < 3; ++axis) {
      atomic_max(negated_low.at(axis), ordered(-box.low[axis]));
      atomic_max(high.at(axis), ordered(box.high[axis]));
    }
  }
  WFRT_HD Bounds3f get() const {
    if (high.x == 0) return {};
    return {-Vec3f{number(negated_low.x), number(negated_low.y), number(negated_low.z)},
            {number(high.x), number(high.y), number(high.z)}};
  }

 private:
  // Integers that compare as the floats do.
  static WFRT_HD std::uint32_t ordered(float x) {
    const auto bits = std::bit_cast<std::uint32_t>(x);
    return bits >> 31 != 0 ? ~bits : bits | 1U << 31;
  }
  static WFRT_HD float number(std::uint32_t bits) {
    return std::bit_cast<float>(bits >> 31 != 0 ? bits & ~(1U << 31) : ~bits);
  }
};

struct PrimRef {
  Bounds3f box;
  PrimitiveId id;
  Index layer;  // group * size_classes + size class
};

// The float exponent of a size.
WFRT_HD inline int magnitude(float size) { return static_cast<int>(std::bit_cast<std::uint32_t>(size) >> 23 & 255); }

// Finds the magnitude that is typical of each group's pieces, from a sample.
struct MeasureGroups {
  static constexpr const char* name = "measure_groups";
  PrimitiveRow row;
  int* magnitudes;

  WFRT_HD void operator()(const SceneView& scene, Index group) const {
    const Index first = row.group_starts[group], count = row.group_starts[group + 1] - first;
    const Index samples = min(count, Index{64});
    int sum = 0, measured = 0;
    for (Index i = 0; i < samples; ++i) {
      const auto item = static_cast<Index>(first + (2 * i + std::uint64_t{1}) * count / (2 * samples));
      const PrimitiveId id = row.id_of(scene, group, item);
      const Bounds3f box = finite_bounds(scene, id);
      if (!(max_component(box.size()) > 0)) continue;
      sum += magnitude(max_component(box.size()) / count_pieces(scene, id, box, row.most_pieces));
      ++measured;
    }
    magnitudes[group] = sum / max(measured, 1);
  }
};

struct CountPieces {
  static constexpr const char* name = "count_pieces";
  PrimitiveRow row;
  std::uint64_t* counts;

  WFRT_HD void operator()(const SceneView& scene, Index item) const {
    const PrimitiveId id = row.id_of(scene, row.group_of(scene, item), item);
    counts[item] = count_pieces(scene, id, finite_bounds(scene, id), row.most_pieces);
  }
};

struct CutPieces {
  static constexpr const char* name = "cut_pieces";
  PrimitiveRow row;
  const int* magnitudes;
  const std::uint64_t* starts;
  PrimRef* pieces;
  SharedBounds* layer_bounds;

  WFRT_HD void operator()(const SceneView& scene, Index item) const {
    const Index group = row.group_of(scene, item);
    const PrimitiveId id = row.id_of(scene, group, item);
    const Bounds3f whole = finite_bounds(scene, id);
    const auto count = static_cast<Index>(starts[item + 1] - starts[item]);
    const int excess = whole.empty() ? 0 : magnitude(max_component(whole.size()) / count) - magnitudes[group];
    const Index layer = group * size_classes + clamp(excess / 4, 0, static_cast<int>(size_classes) - 1);
    if (!whole.empty()) layer_bounds[layer].add(whole);
    for (Index i = 0; i < count; ++i) pieces[starts[item] + i] = {piece_bounds(scene, id, whole, i, count), id, layer};
  }
};

// A key is the group, one octal digit for the size class, then `levels` digits of the centre's Morton code within the
// cube about its layer.
struct KeyLayout {
  int levels;

  WFRT_HD SortKey first_of_layer(Index layer) const {
    return (SortKey{layer / size_classes} << 3 | layer % size_classes) << 3 * levels;
  }
};

struct SortedKeys : Span<SortKey> {
  KeyLayout layout;
};

struct MakeKeys {
  static constexpr const char* name = "make_keys";
  KeyLayout layout;
  const PrimRef* pieces;
  const SharedBounds* layer_bounds;
  SortKey* keys;
  Index* order;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index item) const {
    const PrimRef piece = pieces[item];
    SortKey key = layout.first_of_layer(piece.layer);
    if (!piece.box.empty()) {
      const Bounds3f bounds = layer_bounds[piece.layer].get();
      const auto cells = static_cast<float>(1 << layout.levels);
      const Vec3f place = (piece.box.centre() - bounds.low) / max(max_component(bounds.size()), 1e-30F) * cells;
      const Index3 cell = convert<Index>(min(max(Vec3f{}, place), Vec3f::all(cells - 1)));
      key |= spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2;
    }
    keys[item] = key;
    order[item] = item;
  }

  // Moves bit i to place 3 i.
  static WFRT_HD SortKey spread(SortKey bits) {
    bits = (bits | bits << 32) & 0x001F00000000FFFF;
    bits = (bits | bits << 16) & 0x001F0000FF0000FF;
    bits = (bits | bits << 8) & 0x100F00F00F00F00F;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3;
    return (bits | bits << 2) & 0x1249249249249249;
  }
};

// Writes the leaves in sorted order. An exact copy of the triangle or sphere before it can never win, because the sort
// is stable and the least id wins: its box is left empty, and no ray comes to it.
struct GatherLeaves {
  static constexpr const char* name = "gather_leaves";
  const PrimRef* pieces;
  const Index* order;
  Leaf* leaves;
  Bounds3f* boxes;

  WFRT_HD void operator()(const SceneView& scene, Index item) const {
    const PrimRef piece = pieces[order[item]];
    const Leaf leaf = make_leaf(scene, piece.id);
    leaves[item] = leaf;
    boxes[item] = item > 0 && repeats(scene, piece, leaf, pieces[order[item - 1]]) ? Bounds3f{} : piece.box;
  }

  static WFRT_HD bool repeats(const SceneView& scene, const PrimRef& piece, const Leaf& leaf, const PrimRef& earlier) {
    const PrimitiveKind kind = kind_of(piece.id);
    if ((kind != PrimitiveKind::triangle && kind != PrimitiveKind::sphere) || kind != kind_of(earlier.id)) return false;
    if (piece.layer != earlier.layer || piece.box.low != earlier.box.low || piece.box.high != earlier.box.high)
      return false;
    const Leaf other = make_leaf(scene, earlier.id);
    return leaf.a == other.a && leaf.b == other.b && leaf.c == other.c && leaf.hidden_from == other.hidden_from &&
           leaf.occlusion == other.occlusion;
  }
};

// Finds the run of sorted leaves that belongs to each group, or to each layer.
struct FindRuns {
  static constexpr const char* name = "find_runs";
  SortedKeys keys;
  Index layers_in_run;
  Range* runs;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index item) const {
    const auto start_of = [&](Index run) {
      const SortKey first = keys.layout.first_of_layer(run * layers_in_run);
      return first_where({0, keys.size()}, [&](Index i) { return keys[i] >= first; });
    };
    const Index first = start_of(item);
    runs[item] = {first, start_of(item + 1) - first};
  }
};

}  // namespace wfrt
