// The three ways in which the CPU runs a stage over its items.
#pragma once

#include "backends/cpu_tbb/simd.h"
#include "core/scene.h"

namespace wfrt {

template <class Stage>
void run_narrow(const SceneView& scene, const Stage& stage, Index items) {
  run_baseline([&scene, stage, items] {
    for (Index block = 0; block < blocks_for(items); ++block) {
      const Index lanes = min(block_lanes, items - block * block_lanes);
      for (Index lane = 0; lane < lanes; ++lane) stage(scene, Slot(block, lane));
    }
  });
}

template <class Stage>
void run_wide(const SceneView& scene, const Stage& stage, Index items) {
  run_widest([&scene, stage, items] {
    for (Index block = 0; block < blocks_for(items); ++block) {
      if constexpr (requires { stage.needed(0U); }) {
        if (lanes_where([&](Index lane) { return stage.needed({block, lane}); }) == 0) continue;
      }
      for_each_lane([&](Index lane) { stage(scene, Slot(block, lane)); });
    }
  });
}

// Compiled once, not for each instruction set.
template <class Stage>
[[gnu::noinline, gnu::flatten]] void shade_apart(const Stage& stage, const SceneView& scene, Index block,
                                                 std::uint32_t lanes) {
  for_each_bit(lanes, [&](Index lane) { stage.shade_alone(scene, {block, lane}); });
}

// The lanes of a block that are in one group. It stands where a GPU has OneLane.
template <class Stage>
struct LaneGroup {
  const Stage& original;  // handing out the working copy's address would keep its members out of registers
  Index block;
  std::uint32_t lanes;

  template <class Body>
  void together(const Body& body) const {
    for_each_lane([&](Index lane) { body(MaskedSlot{{block, lane}, 0U - (lanes >> lane & 1)}); });
  }
  template <class Body>
  void in_turn(const Body& body) const {
    for_each_bit(lanes, [&](Index lane) { body(Slot(block, lane)); });
  }
  void apart(const Stage& /*stage*/, const SceneView& scene) const { shade_apart(original, scene, block, lanes); }
};

template <class Stage>
void run_grouped(const SceneView& scene, const Stage& stage, Index items) {
  // Wide stages follow, which must find nothing to do in the unused lanes.
  for (Index unused = items; unused % block_lanes != 0; ++unused) stage.wave.set_unlit(unused);
  run_widest([&scene, &original = stage, stage, items] {
    for (Index block = 0; block < blocks_for(items); ++block) {
      alignas(64) std::uint32_t groups[block_lanes];
      for_each_lane([&](Index lane) { groups[lane] = stage.group_of({block, lane}); });
      for (std::uint32_t left = (1U << min(block_lanes, items - block * block_lanes)) - 1; left != 0;) {
        const std::uint32_t group = groups[std::countr_zero(left)];
        const std::uint32_t lanes = left & lanes_where([&](Index lane) { return groups[lane] == group; });
        stage.shade(scene, group, LaneGroup<Stage>{original, block, lanes});
        left &= ~lanes;
      }
    }
  });
}

}  // namespace wfrt
