// Uniform grids, one for each layer, walked cell by cell as in Amanatides and Woo, "A Fast Voxel Traversal Algorithm
// for Ray Tracing".
#pragma once

#include "wavefront/accel/leaf.h"

namespace wfrt {

struct GridLayer {
  Bounds3f bounds;
  Vec3<int> cells;  // all 0 if the layer holds nothing
  Vec3f cell_size;
  Index first_cell = 0;

  // The nearest cell to a point.
  WFRT_HD Vec3<int> cell_of(Vec3f point) const {
    const Vec3f place = (point - bounds.low) / cell_size;
    return convert<int>(min(max(Vec3f{}, place), convert<float>(cells) - Vec3f::all(1)));
  }
  WFRT_HD Index number_of(Vec3<int> cell) const { return first_cell + (cell.z * cells.y + cell.y) * cells.x + cell.x; }
};

// An entry of a cell says which of the six neighbours also hold its shape. A ray that comes from one of those has
// tested it already, so no shape is tested twice.
WFRT_HD inline std::uint32_t neighbour_bit(int axis, bool high_side) { return 1U << (2 * axis + (high_side ? 1 : 0)); }
inline constexpr int neighbour_bits = 6;

struct Grid {
  const GridLayer* layers = nullptr;
  const Index* cell_starts = nullptr;  // cell c has the entries from cell_starts[c] up to cell_starts[c + 1]
  const Index* entry_leaves = nullptr;
  const std::uint8_t* entry_neighbours = nullptr;
  const Leaf* leaves = nullptr;

  template <class Count, class Visit>
  WFRT_HD void walk(Index group, const Ray& ray, Count& stats, Visit&& visit) const {
    const Vec3f reciprocal = reciprocal_direction(ray.direction);
    for (Index i = 0; i < size_classes; ++i) {
      const GridLayer& layer = layers[group * size_classes + i];
      if (layer.cells.x != 0 && walk_layer(layer, ray, reciprocal, stats, visit)) return;
    }
  }

 private:
  template <class Count, class Visit>
  WFRT_HD bool walk_layer(const GridLayer& layer, const Ray& ray, Vec3f reciprocal, Count& stats, Visit& visit) const {
    const float enter = box_entry(layer.bounds, ray, reciprocal);
    if (enter == infinity) return false;
    const Vec3<int> ahead{reciprocal.x < 0 ? 0 : 1, reciprocal.y < 0 ? 0 : 1, reciprocal.z < 0 ? 0 : 1};
    const Vec3f corner = layer.bounds.low - ray.origin;
    Vec3<int> cell = layer.cell_of(ray.origin + ray.direction * enter);
    for (std::uint32_t behind = 0;;) {
      stats.add_node();
      const Index number = layer.number_of(cell);
      for (Index entry = cell_starts[number]; entry < cell_starts[number + 1]; ++entry) {
        if ((entry_neighbours[entry] & behind) == 0 && visit(leaves[entry_leaves[entry]])) return true;
      }
      // Worked out anew for each cell, because sums of steps would drift.
      const Vec3f exits = (corner + convert<float>(cell + ahead) * layer.cell_size) * reciprocal;
      const int axis = exits.x <= exits.y && exits.x <= exits.z ? 0 : exits.y <= exits.z ? 1 : 2;
      if (exits[axis] > ray.t_max * (1 + box_slack)) return false;
      const int step = 2 * ahead[axis] - 1;
      cell += {axis == 0 ? step : 0, axis == 1 ? step : 0, axis == 2 ? step : 0};
      if (cell[axis] < 0 || cell[axis] >= layer.cells[axis]) return false;
      behind = neighbour_bit(axis, step < 0);
    }
  }
};

}  // namespace wfrt
