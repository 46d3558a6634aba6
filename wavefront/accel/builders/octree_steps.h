// The steps that build an octree over sorted leaves: down level by level to find each node's run of leaves, then up
// again to fit the boxes. No step depends on the order of its threads, so every device builds the same tree.
#pragma once

#include "wavefront/accel/builders/leaf_steps.h"
#include "wavefront/accel/octree.h"

namespace wfrt {

// The runs of leaves in a node's eight cells.
struct OctreeCells {
  static constexpr Index leaf_size = 2;  // a cell with more becomes a node
  static_assert(leaf_size <= OctreeLink::max_leaves);
  std::array<Range, 8> runs{};

  WFRT_HD OctreeCells(const SortedKeys& keys, Range run) {
    if (run.count == 0) return;
    // Levels at which all leaves share a cell get no node.
    const int shift = highest_bit((keys[run.first] ^ keys[run.end() - 1]) | 1) / 3 * 3;
    for (Index cell = 0, first = run.first; cell < 8; ++cell) {
      const Index end = first_where({first, run.end() - first}, [&](Index i) { return (keys[i] >> shift & 7) > cell; });
      runs[cell] = {first, end - first};
      first = end;
    }
    const bool of_size_classes = shift == 3 * keys.layout.levels;
    while (!of_size_classes && halve_fullest(keys, shift)) {
    }
  }

  WFRT_HD bool is_node(int cell) const { return runs[cell].count > leaf_size; }

 private:
  // A surface crosses only about half of a node's cells, but a ray pays for all eight boxes. So the fullest cell gives
  // one of its halves to the nearest empty one, unless they are too small for the node's quantised boxes to tell apart.
  WFRT_HD bool halve_fullest(const SortedKeys& keys, int shift) {
    int fullest = 0;
    for (int cell = 1; cell < 8; ++cell) fullest = runs[cell].count > runs[fullest].count ? cell : fullest;
    const Range run = runs[fullest];
    if (run.count < 2) return false;
    const SortKey differences = keys[run.first] ^ keys[run.end() - 1];
    const int bit = highest_bit(differences | 1), across = 1 << bit % 3;
    if (bit < shift - 3 * 5) return false;
    int spare = -1;
    for (const int step : {across, 1, 2, 4, 3, 5, 6, 7}) {
      if (spare < 0 && runs[fullest ^ step].count == 0) spare = fullest ^ step;
    }
    if (spare < 0) return false;
    const Index middle = differences == 0 ? run.first + run.count / 2
                                          : first_where(run, [&](Index i) { return (keys[i] >> bit & 1) != 0; });
    const bool spare_is_high = (spare & across) != 0;
    runs[spare_is_high ? fullest : spare] = {run.first, middle - run.first};
    runs[spare_is_high ? spare : fullest] = {middle, run.end() - middle};
    return true;
  }
};

struct CountChildren {
  static constexpr const char* name = "count_children";
  SortedKeys keys;
  const Range* runs;
  std::uint64_t* counts;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index item) const {
    const OctreeCells cells(keys, runs[item]);
    Index count = 0;
    for (int cell = 0; cell < 8; ++cell) count += cells.is_node(cell) ? 1 : 0;
    counts[item] = count;
  }
};

struct ListChildren {
  static constexpr const char* name = "list_children";
  SortedKeys keys;
  const Range* runs;
  const std::uint64_t* starts;
  Range* child_runs;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index item) const {
    const OctreeCells cells(keys, runs[item]);
    std::uint64_t next = starts[item];
    for (int cell = 0; cell < 8; ++cell) {
      if (cells.is_node(cell)) child_runs[next++] = cells.runs[cell];
    }
  }
};

// Writes the nodes of one level. Those of the next level follow them, and must have been written.
struct FitNodes {
  static constexpr const char* name = "fit_nodes";
  SortedKeys keys;
  const Bounds3f* leaf_boxes;
  const Range* runs;
  const std::uint64_t* starts;
  Range level;
  OctreeNode* nodes;
  Bounds3f* node_boxes;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index item) const {
    const OctreeCells cells(keys, runs[item]);
    OctreeNode node{};
    std::array<Bounds3f, 8> boxes;
    Bounds3f all;
    auto child = static_cast<Index>(level.end() + starts[item]);
    for (int cell = 0; cell < 8; ++cell) {
      const Range run = cells.runs[cell];
      if (cells.is_node(cell)) {
        boxes[cell] = node_boxes[child];
        node.links[cell] = {child++};
      } else if (run.count > 0) {
        Index end = run.first;
        for (Index i = run.first; i < run.end(); ++i) {
          boxes[cell].add(leaf_boxes[i]);
          if (!leaf_boxes[i].empty()) end = i + 1;
        }
        if (end > run.first) node.links[cell] = OctreeLink::to_leaves({run.first, end - run.first});
      }
      if (!boxes[cell].empty()) node.frame.packed |= 1U << (24 + cell);
      all.add(boxes[cell]);
    }
    if (!all.empty()) {
      node.frame.origin = all.low;
      node.x = quantise(node.frame, boxes, all, 0);
      node.y = quantise(node.frame, boxes, all, 1);
      node.z = quantise(node.frame, boxes, all, 2);
    }
    nodes[level.first + item] = node;
    node_boxes[level.first + item] = all;
  }

  // Gives the frame the least power of two of which 255 span the node, and rounds each box outwards to that unit.
  static WFRT_HD OctreeNode::Sides quantise(OctreeNode::Frame& frame, const std::array<Bounds3f, 8>& boxes,
                                            const Bounds3f& all, int axis) {
    frame.packed |= static_cast<std::uint32_t>(magnitude(all.size()[axis] / 254) + 1) << 8 * axis;
    const float per_unit = 1 / frame.unit(axis);
    OctreeNode::Sides sides{};
    for (int cell = 0; cell < 8; ++cell) {
      if (boxes[cell].empty()) continue;
      const auto low = static_cast<std::uint32_t>(std::floor((boxes[cell].low[axis] - all.low[axis]) * per_unit));
      const auto high = static_cast<std::uint32_t>(std::ceil((boxes[cell].high[axis] - all.low[axis]) * per_unit));
      sides.words[cell % 4] |= (low | high << 16) << cell / 4 * 8;
    }
    return sides;
  }
};

}  // namespace wfrt
