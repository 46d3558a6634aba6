#include "backends/cuda/host/gpu_runner.h"

#include "backends/cuda/host/launch_slices.h"

namespace wfrt {

void GpuRunner::download(void* host, const void* from, std::size_t bytes) {
  gpu_.download(host, from, bytes);
  collect_seconds();
}

void GpuRunner::collect_seconds() {
  const std::vector<double> seconds = gpu_.take_launch_seconds();
  for (std::size_t i = 0; i < timed_.size(); ++i) workload.seconds[static_cast<int>(timed_[i])] += seconds[i];
  timed_.clear();
}

void GpuRunner::launch(const AnyStage& stage, StageKind kind, Index count) {
  const ProfilerRange range(gpu_, kernel_name(stage));
  if (gpu_.limits_kernel_time()) return launch_in_slices(stage, kind, count);
  gpu_.launch_stage(context_, stage, {0, count}, time_stages_);
  if (time_stages_) timed_.push_back(kind);
}

void GpuRunner::launch_in_slices(const AnyStage& stage, StageKind kind, Index count) {
  Index slice = first_slice(gpu_.rays_to_fill());
  for (ItemRange items; items.end < count;) {
    items = {items.end, items.end + min(slice, count - items.end)};
    gpu_.launch_stage(context_, stage, items, true);
    const double seconds = gpu_.take_launch_seconds().front();
    if (time_stages_) workload.seconds[static_cast<int>(kind)] += seconds;
    slice = next_slice(slice, seconds, gpu_.rays_to_fill());
  }
}

}  // namespace wfrt
