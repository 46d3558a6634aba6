#pragma once

#include "backends/cuda/runtime/launches.h"

namespace wfrt {

// The body of every kernel. Kernels take the scene and the stage as __grid_constant__, so that these stay in constant
// memory although functions take their addresses.
template <class Stage>
__device__ __forceinline__ void run_items(const SceneView& scene, const Stage& stage, Index count) {
  for (Index item = blockIdx.x * block_threads + threadIdx.x; item < count; item += gridDim.x * block_threads) {
    run_item(scene, stage, item);
  }
}

}  // namespace wfrt
