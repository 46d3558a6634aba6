// The two kernels in which simple scenes spend their time. Eight blocks of 128 threads on a multiprocessor leave each
// thread 64 registers; scripts/kernel-registers checks that they need no more.
#include "backends/cuda/runtime/kernel_body.cuh"

namespace wfrt {

__global__ void __launch_bounds__(block_threads, 8)
    intersect_lean(const __grid_constant__ SceneView scene, const __grid_constant__ LeanIntersect stage, Index count) {
  run_items(scene, stage, count);
}

__global__ void __launch_bounds__(block_threads, 8)
    shadow_lean(const __grid_constant__ SceneView scene, const __grid_constant__ LeanShadow stage, Index count) {
  run_items(scene, stage, count);
}

void launch_lean_kernel(const SceneView& scene, const LeanIntersect& stage, Index count, Index blocks) {
  intersect_lean<<<blocks, block_threads>>>(scene, stage, count);
}

void launch_lean_kernel(const SceneView& scene, const LeanShadow& stage, Index count, Index blocks) {
  shadow_lean<<<blocks, block_threads>>>(scene, stage, count);
}

}  // namespace wfrt
