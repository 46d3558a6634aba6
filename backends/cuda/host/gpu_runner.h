#pragma once

#include "backends/cuda/host/gpu.h"
#include "wavefront/integrator/runner.h"

namespace wfrt {

// Each stage is one launch, and only download() waits, unless the card limits a kernel's time.
class GpuRunner final : public Runner {
 public:
  GpuRunner(Gpu& gpu, const KernelContext& context, bool time_stages)
      : gpu_(gpu), context_(context), time_stages_(time_stages) {}

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    return {gpu_.allocate(bytes), [&gpu = gpu_](void* memory) { gpu.release(memory); }};
  }
  void clear(void* memory, std::size_t bytes) override { gpu_.zero(memory, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { gpu_.copy(to, from, bytes); }
  void upload(void* to, const void* host, std::size_t bytes) override { gpu_.upload(to, host, bytes); }
  void download(void* host, const void* from, std::size_t bytes) override;

  // Adds the times of the launches so far to the workload. It waits if there are any.
  void collect_seconds();

 private:
  void launch(const AnyStage& stage, StageKind kind, Index count) override;
  void launch_in_slices(const AnyStage& stage, StageKind kind, Index count);

  Gpu& gpu_;
  KernelContext context_;
  bool time_stages_;
  std::vector<StageKind> timed_;
};

}  // namespace wfrt
