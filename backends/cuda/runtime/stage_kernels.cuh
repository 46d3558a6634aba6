// The kernels that run stages. A profiler shows each by its kind of stage, with the variant's features and the stage
// itself as template arguments.
#pragma once

#include "backends/cuda/runtime/launches.h"

namespace wfrt {
namespace kernels {

// In the lean variant, the stages that walk the octree get just the registers that they need without spilling, so that
// more warps hide the walk's loads. The others get 128.
template <Features features, class Stage>
constexpr int resident_blocks() {
  constexpr int registers_of_multiprocessor = 65536;
  constexpr bool lean = features == variant::lean;
  int registers = 128;
  if (lean && std::is_same_v<Stage, Intersect>) registers = 64;
  if (lean && std::is_same_v<Stage, TraceAreaSamples>) registers = 72;
  if (lean && std::is_same_v<Stage, AddPointLights>) registers = 96;
  return registers_of_multiprocessor / (registers * block_threads);
}

// The parameters are __grid_constant__, so that they stay in constant memory although functions take their addresses.
// A launch with no items only loads the kernel, and its stage may be blank.
#define WFRT_STAGE_KERNEL(kind)                                                                              \
  template <Features features, class Stage>                                                                  \
  __global__ __launch_bounds__(block_threads, resident_blocks<features, Stage>()) void kind(                 \
      const __grid_constant__ KernelContext context, const __grid_constant__ Stage stage, ItemRange items) { \
    if (items.end == 0) return;                                                                              \
    const Index count = items_of_stage(stage, items.end);                                                    \
    for (Index item = items.first + blockIdx.x * block_threads + threadIdx.x; item < count;                  \
         item += gridDim.x * block_threads)                                                                  \
      run_stage(context.scene, context.tracer, stage, item, count);                                          \
  }
WFRT_STAGE_KERNEL(generate)
WFRT_STAGE_KERNEL(intersect)
WFRT_STAGE_KERNEL(shade)
WFRT_STAGE_KERNEL(shadow)
WFRT_STAGE_KERNEL(reflect_refract)
WFRT_STAGE_KERNEL(film)
#undef WFRT_STAGE_KERNEL

template <Features features, class Stage>
auto* kernel_of() {
  if constexpr (Stage::kind == StageKind::generate) return generate<features, Stage>;
  if constexpr (Stage::kind == StageKind::intersect) return intersect<features, Stage>;
  if constexpr (Stage::kind == StageKind::shade) return shade<features, Stage>;
  if constexpr (Stage::kind == StageKind::shadow) return shadow<features, Stage>;
  if constexpr (Stage::kind == StageKind::reflect_refract) return reflect_refract<features, Stage>;
  if constexpr (Stage::kind == StageKind::film) return film<features, Stage>;
}

}  // namespace kernels

template <Features features>
void launch_variant(const KernelContext& context, const AnyStage& stage, ItemRange items, Index blocks) {
  std::visit(
      [&]<class Stage>(const Stage& chosen) {
        kernels::kernel_of<features, Stage>()<<<blocks, block_threads>>>(context, chosen, items);
      },
      stage);
}

}  // namespace wfrt
