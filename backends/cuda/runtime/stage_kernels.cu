// All other stages. A profiler shows a kernel by its kind of stage, with the stage itself as the template argument.
#include "backends/cuda/runtime/kernel_body.cuh"
#include "outlined_sources.h"  // made by CMake

namespace wfrt {
namespace kernels {

template <class Stage>
__global__ void generate(const __grid_constant__ SceneView scene, const __grid_constant__ Stage stage, Index count) {
  run_items(scene, stage, count);
}
template <class Stage>
__global__ void intersect(const __grid_constant__ SceneView scene, const __grid_constant__ Stage stage, Index count) {
  run_items(scene, stage, count);
}
template <class Stage>
__global__ void shade(const __grid_constant__ SceneView scene, const __grid_constant__ Stage stage, Index count) {
  run_items(scene, stage, count);
}
template <class Stage>
__global__ void shadow(const __grid_constant__ SceneView scene, const __grid_constant__ Stage stage, Index count) {
  run_items(scene, stage, count);
}
template <class Stage>
__global__ void reflect_refract(const __grid_constant__ SceneView scene, const __grid_constant__ Stage stage,
                                Index count) {
  run_items(scene, stage, count);
}
template <class Stage>
__global__ void film(const __grid_constant__ SceneView scene, const __grid_constant__ Stage stage, Index count) {
  run_items(scene, stage, count);
}

template <class Stage>
auto* kernel_of() {
  if constexpr (Stage::kind == StageKind::generate) return generate<Stage>;
  if constexpr (Stage::kind == StageKind::intersect) return intersect<Stage>;
  if constexpr (Stage::kind == StageKind::shade) return shade<Stage>;
  if constexpr (Stage::kind == StageKind::shadow) return shadow<Stage>;
  if constexpr (Stage::kind == StageKind::reflect_refract) return reflect_refract<Stage>;
  if constexpr (Stage::kind == StageKind::film) return film<Stage>;
}

}  // namespace kernels

void launch_kernel(const SceneView& scene, const AnyStage& stage, Index count, Index blocks) {
  std::visit(
      [&]<class Stage>(const Stage& chosen) {
        if constexpr (std::is_same_v<Stage, LeanIntersect> || std::is_same_v<Stage, LeanShadow>) {
          launch_lean_kernel(scene, chosen, count, blocks);
        } else {
          kernels::kernel_of<Stage>()<<<blocks, block_threads>>>(scene, chosen, count);
        }
      },
      stage);
}

}  // namespace wfrt
