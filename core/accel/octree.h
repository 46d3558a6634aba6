// An octree over the shapes' centres. Each shape is in one cell, and a node keeps a tight box for each of its cells.
//
// The quantised boxes and the walk by octant follow Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on
// GPUs Through Compressed Wide BVHs". Here the children are true octants, and each has a link of its own.
#pragma once

#include <array>
#include <bit>

#include "core/accel/intrinsics.h"
#include "core/accel/leaf.h"

namespace wfrt {

// A node's index, or with the top bit a run of leaves: their number less one in the next two bits, then the first.
struct OctreeLink {
  std::uint32_t bits;

  static constexpr Index max_leaves = 4;
  static WFRT_HD OctreeLink to_leaves(Range run) { return {1U << 31 | (run.count - 1) << 29 | run.first}; }
  WFRT_HD bool is_node() const { return bits >> 31 == 0; }
  WFRT_HD Range leaves() const { return {bits & max_primitives, (bits >> 29 & 3) + 1}; }
};

// Three 32-byte memory sectors. Child i lies on the high side along x, y or z if bit 0, 1 or 2 of i is set.
struct alignas(32) OctreeNode {
  struct alignas(16) Frame {
    Vec3f origin;
    std::uint32_t packed;  // a byte each: the float exponents of the three units, then a bit for each child there is

    WFRT_HD float unit(int axis) const { return std::bit_cast<float>((packed >> 8 * axis & 255) << 23); }
    WFRT_HD std::uint32_t children() const { return packed >> 24; }
  };
  // Along one axis. Byte i is a side of child i's box, in units from the origin.
  struct alignas(16) Sides {
    std::uint64_t low, high;
  };

  Frame frame;
  Sides x, y, z;
  std::array<OctreeLink, 8> links;
};
static_assert(sizeof(OctreeNode) == 96 && std::endian::native == std::endian::little);

// A node either uses up one of the 21 octal digits of a sorting key, or cuts a run of equal keys, of which there are
// fewer than 8^10, in eight. The walk keeps at most one stack entry for each node above it.
inline constexpr int max_octree_depth = 21 + 10;

struct Octree {
  const OctreeNode* nodes = nullptr;  // group g's root is node g
  const Leaf* leaves = nullptr;

  template <class Count, class Visit>
  WFRT_HD void walk(Index group, const Ray& ray, Count& tally, Visit&& visit) const {
    const Vec3f reciprocal = reciprocal_direction(ray.direction);
    const std::uint32_t octant = (reciprocal.x < 0 ? 1 : 0) | (reciprocal.y < 0 ? 2 : 0) | (reciprocal.z < 0 ? 4 : 0);
    struct Waiting {
      Index node;
      std::uint32_t children;  // bit i stands for child i ^ octant, so the lowest is the nearest
    };
    std::array<Waiting, max_octree_depth> stack;
    int height = 0;
    Waiting waiting{0, 0};
    for (OctreeLink link{group};;) {
      if (link.is_node()) {
        tally.add_node();
        if (const std::uint32_t met = children_met(nodes[link.bits], ray, reciprocal); met != 0) {
          if (waiting.children != 0) stack[height++] = waiting;
          waiting = {link.bits, in_ray_order(met, octant)};
        }
      } else {
        const Range run = link.leaves();
        for (Index i = run.first; i < run.end(); ++i) {
          const Leaf leaf = leaves[i];
          if (visit(leaf)) return;
        }
      }
      if (waiting.children == 0) {
        if (height == 0) return;
        waiting = stack[--height];
      }
      link = nodes[waiting.node].links[lowest_bit(waiting.children) ^ octant];
      waiting.children &= waiting.children - 1;
    }
  }

 private:
  // The distances along a ray to the children's sides across one axis.
  struct Slabs {
    std::array<std::uint8_t, 8> near_sides, far_sides;
    float step, near_start, far_start;

    WFRT_HD Slabs(OctreeNode::Sides sides, float offset, float unit, float reciprocal)
        : near_sides(std::bit_cast<decltype(near_sides)>(reciprocal < 0 ? sides.high : sides.low)),
          far_sides(std::bit_cast<decltype(far_sides)>(reciprocal < 0 ? sides.low : sides.high)),
          step(unit * reciprocal) {
      const float start = offset * reciprocal;
      const float reach = multiply_add(std::abs(step), 255, std::abs(start));
      near_start = multiply_add(reach, -box_slack, start);
      far_start = multiply_add(reach, box_slack, start);
    }
    WFRT_HD float near(int child) const { return multiply_add(near_sides[child], step, near_start); }
    WFRT_HD float far(int child) const { return multiply_add(far_sides[child], step, far_start); }
  };

  static WFRT_HD std::uint32_t children_met(const OctreeNode& node, const Ray& ray, Vec3f reciprocal) {
    const OctreeNode::Frame frame = node.frame;
    const Vec3f offset = frame.origin - ray.origin;
    const Slabs x(node.x, offset.x, frame.unit(0), reciprocal.x), y(node.y, offset.y, frame.unit(1), reciprocal.y),
        z(node.z, offset.z, frame.unit(2), reciprocal.z);
    std::uint32_t met = 0;
    for (int i = 0; i < 8; ++i) {
      const float enter = max(max(x.near(i), y.near(i)), max(z.near(i), ray.t_min));
      const float leave = min(min(x.far(i), y.far(i)), min(z.far(i), ray.t_max));
      met |= (enter <= leave ? 1U : 0U) << i;
    }
    return met & frame.children();
  }

  // Moves bit i to place i ^ octant.
  static WFRT_HD std::uint32_t in_ray_order(std::uint32_t bits, std::uint32_t octant) {
    bits = (octant & 1) != 0 ? (bits & 0x55) << 1 | (bits & 0xAA) >> 1 : bits;
    bits = (octant & 2) != 0 ? (bits & 0x33) << 2 | (bits & 0xCC) >> 2 : bits;
    return (octant & 4) != 0 ? (bits & 0x0F) << 4 | bits >> 4 : bits;
  }
};

}  // namespace wfrt
