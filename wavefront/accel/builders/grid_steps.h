// The steps that fill grids: list an entry for each cell that a leaf's box touches, sort the entries by cell, and find
// where each cell's entries start.
#pragma once

#include "wavefront/accel/builders/leaf_steps.h"
#include "wavefront/accel/grid.h"

namespace wfrt {

struct GridLeaves {
  SortedKeys keys;
  const Bounds3f* boxes;
  const GridLayer* layers;

  WFRT_HD const GridLayer& layer_of(Index leaf) const {
    const SortKey prefix = keys[leaf] >> 3 * keys.layout.levels;
    return layers[(prefix >> 3) * size_classes + (prefix & 7)];
  }

  // False if the leaf is in no cell. The margin covers the rounding of the walk.
  WFRT_HD bool find_cells(Index leaf, Vec3<int>& first, Vec3<int>& last) const {
    if (boxes[leaf].empty()) return false;
    const GridLayer& layer = layer_of(leaf);
    const Vec3f margin = layer.cell_size * 0.01F;
    first = layer.cell_of(boxes[leaf].low - margin);
    last = layer.cell_of(boxes[leaf].high + margin);
    return true;
  }
};

struct CountEntries {
  static constexpr const char* name = "count_entries";
  GridLeaves leaves;
  std::uint64_t* counts;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index leaf) const {
    Vec3<int> first, last;
    const Vec3<int> cells = leaves.find_cells(leaf, first, last) ? last - first + Vec3<int>::all(1) : Vec3<int>{};
    counts[leaf] = cells.x * cells.y * cells.z;
  }
};

// An entry's key is its cell, then its neighbour bits.
struct ListEntries {
  static constexpr const char* name = "list_entries";
  GridLeaves leaves;
  const std::uint64_t* starts;
  SortKey* keys;
  Index* entry_leaves;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index leaf) const {
    Vec3<int> first, last, cell;
    if (!leaves.find_cells(leaf, first, last)) return;
    std::uint64_t entry = starts[leaf];
    for (cell.z = first.z; cell.z <= last.z; ++cell.z) {
      for (cell.y = first.y; cell.y <= last.y; ++cell.y) {
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
          SortKey key = SortKey{leaves.layer_of(leaf).number_of(cell)} << neighbour_bits;
          for (int axis = 0; axis < 3; ++axis) {
            if (cell[axis] > first[axis]) key |= neighbour_bit(axis, false);
            if (cell[axis] < last[axis]) key |= neighbour_bit(axis, true);
          }
          keys[entry] = key;
          entry_leaves[entry++] = leaf;
        }
      }
    }
  }
};

// An item is a cell, and one more after the last.
struct IndexCells {
  static constexpr const char* name = "index_cells";
  Span<SortKey> keys;
  Index* cell_starts;
  std::uint8_t* entry_neighbours;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index cell) const {
    Index entry = first_where({0, keys.size()}, [&](Index i) { return keys[i] >> neighbour_bits >= cell; });
    cell_starts[cell] = entry;
    for (; entry < keys.size() && keys[entry] >> neighbour_bits == cell; ++entry) {
      entry_neighbours[entry] = keys[entry] & ((1U << neighbour_bits) - 1);
    }
  }
};

}  // namespace wfrt
