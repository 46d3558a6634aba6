// The two ways in which the CPU runs a stage over its items.
#pragma once

#include "backends/cpu_tbb/lane_group.h"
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
void run_grouped(const SceneView& scene, const Stage& stage, Index items) {
  run_widest([&scene, stage, items] {
    for (Index block = 0; block < blocks_for(items); ++block)
      stage.over(scene, LaneGroup{block, (1U << min(block_lanes, items - block * block_lanes)) - 1});
  });
}

}  // namespace wfrt
