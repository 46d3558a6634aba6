#pragma once

#include "backends/cuda/gpu.h"

namespace wfrt {

// The schedule's Runner for a GPU: each stage is one launch, and only download() waits.
class GpuRunner {
 public:
  GpuRunner(Gpu& gpu, const SceneView& scene, const AnyTracer& tracer, bool time_stages)
      : gpu_(gpu), scene_(scene), tracer_(tracer), time_stages_(time_stages) {}

  std::shared_ptr<void> allocate(std::size_t bytes) {
    return {gpu_.allocate(bytes), [&gpu = gpu_](void* memory) { gpu.release(memory); }};
  }
  void clear(void* memory, std::size_t bytes) { gpu_.zero(memory, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) { gpu_.copy(to, from, bytes); }
  void upload(void* to, const void* host, std::size_t bytes) { gpu_.upload(to, host, bytes); }

  void download(void* host, const void* from, std::size_t bytes) {
    gpu_.download(host, from, bytes);
    const std::vector<double> seconds = gpu_.take_launch_seconds();
    for (std::size_t i = 0; i < timed_.size(); ++i) workload.seconds[static_cast<int>(timed_[i])] += seconds[i];
    timed_.clear();
  }

  template <class Stage>
  void run(const Stage& stage, Index count) {
    static_assert(std::is_constructible_v<AnyStage, std::in_place_type_t<Stage>, Stage>, "add it to stage_list.h");
    launch(AnyStage(std::in_place_type<Stage>, stage), Stage::name, Stage::kind, count);
  }

  template <template <Form> class Stage, Form form>
  void trace(const Stage<form>& stage, Index count) {
    if constexpr (form == Form::lean) {
      if (tracer_.accel == Accel::octree) return run(Traced<Stage<form>, Tracer<Octree>>{stage, tracer_.octree}, count);
    }
    run(Traced<Stage<form>, AnyTracer>{stage, tracer_}, count);
  }

  Workload workload;  // only the seconds

 private:
  void launch(const AnyStage& stage, const char* name, StageKind kind, Index count) {
    if (count == 0) return;
    const ProfilerRange range(gpu_, name);
    gpu_.launch_stage(scene_, stage, count, time_stages_);
    if (time_stages_) timed_.push_back(kind);
  }

  Gpu& gpu_;
  const SceneView& scene_;
  const AnyTracer& tracer_;
  bool time_stages_;
  std::vector<StageKind> timed_;
};

}  // namespace wfrt
