// The steps that build an octree over sorted leaves: down level by level to find each node's run of leaves, then up
// again to fit the boxes. No step depends on the order of its threads, so every device builds the same tree.
#pragma once

#include "core/accel/octree.h"
#include "wavefront/accel/leaf_steps.h"

namespace wfrt {

// The runs of leaves in a node's eight cells.
struct OctreeCells {
  static constexpr Index leaf_size = 2;  // a cell with more becomes a node
  static_assert(leaf_size <= OctreeLink::max_leaves);
  std::array<Range, 8> runs;

  WFRT_HD OctreeCells(const SortKey* keys, Range run) {
    const SortKey differences = run.count <= 8 ? 0 : keys[run.first] ^ keys[run.end() - 1];
    // Levels at which all leaves share a cell get no node.
    const int shift = differences == 0 ? 0 : highest_bit(differences) / 3 * 3;
    for (Index cell = 0, first = run.first; cell < 8; ++cell) {
      const Index end = differences == 0 ? run.first + static_cast<Index>(std::uint64_t{run.count} * (cell + 1) / 8)
                                         : first_where({first, run.end() - first},
                                                       [&](Index i) { return (keys[i] >> shift & 7) > cell; });
      runs[cell] = {first, end - first};
      first = end;
    }
  }

  WFRT_HD bool is_node(int cell) const { return runs[cell].count > leaf_size; }
};

struct CountChildren {
  static constexpr const char* name = "count_children";
  const SortKey* keys;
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
  const SortKey* keys;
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
  const SortKey* keys;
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
      const Bounds3f& box = boxes[cell];
      sides.low |= static_cast<std::uint64_t>(std::floor((box.low[axis] - all.low[axis]) * per_unit)) << 8 * cell;
      sides.high |= static_cast<std::uint64_t>(std::ceil((box.high[axis] - all.low[axis]) * per_unit)) << 8 * cell;
    }
    return sides;
  }
};

}  // namespace wfrt
