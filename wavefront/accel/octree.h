// An octree over the shapes' centres. Each shape is in one cell, and a node keeps a tight box for each of its cells.
//
// The quantised boxes and the walk by octant follow Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on
// GPUs Through Compressed Wide BVHs". Here the children are true octants, and each has a link of its own.
#pragma once

#include <array>
#include <bit>

#include "core/base/intrinsics.h"
#include "wavefront/accel/leaf.h"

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
  // The children's boxes along one axis, in units from the origin. The bytes of word i are the low sides of children i
  // and i + 4, then their high sides. One shift of all four words so yields a SIMD vector of sides.
  struct alignas(16) Sides {
    std::array<std::uint32_t, 4> words;
  };

  Frame frame;
  Sides x, y, z;
  std::array<OctreeLink, 8> links;
};
static_assert(sizeof(OctreeNode) == 96);

// A node either uses up one of the 21 octal digits of a sorting key, or cuts a run of equal keys, of which there are
// fewer than 8^10, in eight. The walk keeps at most one stack entry for each node above it.
inline constexpr int max_octree_depth = 21 + 10;

struct Octree {
  const OctreeNode* nodes = nullptr;  // group g's root is node g
  const Leaf* leaves = nullptr;

  template <class Count, class Visit>
  WFRT_HD void walk(Index group, const Ray& ray, Count& stats, Visit&& visit) const {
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
        stats.add_node();
        if (const std::uint32_t met = children_met(nodes[link.bits], ray, reciprocal); met != 0) {
          if (waiting.children != 0) stack[height++] = waiting;
          waiting = {link.bits, in_ray_order(met, octant)};
        }
      } else {
        const Range run = link.leaves();
        for (Index i = run.first; i < run.end(); ++i) {
          if (visit(load_wide(leaves[i]))) return;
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
    OctreeNode::Sides sides;
    int turn;  // of a word, which brings its near sides to the low half
    float step, near_start, far_start;

    WFRT_HD Slabs(const OctreeNode::Sides& node_sides, float offset, float unit, float reciprocal)
        : sides(load_wide(node_sides)), turn(reciprocal < 0 ? 16 : 0), step(unit * reciprocal) {
      const float start = offset * reciprocal;
      const float reach = multiply_add(std::abs(step), 255, std::abs(start));
      near_start = multiply_add(reach, -box_slack, start);
      far_start = multiply_add(reach, box_slack, start);
    }
    WFRT_HD float near(int word, int half) const { return multiply_add(side(word, half), step, near_start); }
    WFRT_HD float far(int word, int half) const { return multiply_add(side(word, 2 + half), step, far_start); }
    WFRT_HD float side(int word, int byte) const {
      const std::uint32_t turned = sides.words[word] >> turn | sides.words[word] << (-turn & 31);
      return static_cast<float>(static_cast<int>(turned >> 8 * byte & 255));
    }
  };

  static WFRT_HD std::uint32_t children_met(const OctreeNode& node, const Ray& ray, Vec3f reciprocal) {
    const OctreeNode::Frame frame = load_wide(node.frame);
    const Vec3f offset = frame.origin - ray.origin;
    const Slabs x(node.x, offset.x, frame.unit(0), reciprocal.x), y(node.y, offset.y, frame.unit(1), reciprocal.y),
        z(node.z, offset.z, frame.unit(2), reciprocal.z);
    const auto ones_if_met = [&](int word, int half) {
      const float enter =
          greater(greater(x.near(word, half), y.near(word, half)), greater(z.near(word, half), ray.t_min));
      const float leave = lesser(lesser(x.far(word, half), y.far(word, half)), lesser(z.far(word, half), ray.t_max));
      return enter <= leave ? ~0U : 0U;
    };
    const std::array<std::uint32_t, 4> bits{1, 2, 4, 8};
    std::uint32_t met = 0;
    for (int word = 0; word < 4; ++word)
      met |= (ones_if_met(word, 0) & bits[word]) | (ones_if_met(word, 1) & bits[word] << 4);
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
