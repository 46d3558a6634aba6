#include "backends/cpu_tbb/cpu_target.h"

#include <tbb/task_group.h>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

#include <atomic>
#include <deque>

#include "backends/cpu_tbb/cpu_runner.h"
#include "wavefront/integrator/batch_renderer.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// While it lives, this thread takes denormal numbers for zero. They cost a hundred cycles each and never show.
class FlushDenormals {
#ifdef __SSE2__
 public:
  FlushDenormals() { _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  ~FlushDenormals() { _mm_setcsr(before_); }

 private:
  unsigned before_ = _mm_getcsr();
#endif
};

// Cuts a region into tiles, in reading order so that the picture can be written as it is traced.
class Tiles {
 public:
  explicit Tiles(const RenderPlan& plan) : region_(plan.region()) {
    // Small tiles keep many cores busy; large ones trace less margin.
    constexpr double large_picture = 4e5;
    side_ = static_cast<double>(region_.width) * region_.height > large_picture ? 64 : 32;
    if (plan.options.anti_aliasing) side_ -= plan.batch_margin();
    across_ = (region_.width + side_ - 1) / side_;
  }

  Index count() const { return across_ * ((region_.height + side_ - 1) / side_); }
  Rect largest() const { return {0, 0, side_, side_}; }
  Rect operator[](Index tile) const {
    const int x = static_cast<int>(tile % across_) * side_, y = static_cast<int>(tile / across_) * side_;
    return {region_.x + x, region_.y + y, min(side_, region_.width - x), min(side_, region_.height - y)};
  }

 private:
  Rect region_;
  int side_;
  Index across_;
};

// Waves are small and belong to one thread, so their queues stay in the cache and need no atomics.
WorkSizes work_sizes(Index queue_size) {
  constexpr Index usual_wave = 512;
  constexpr std::size_t most_bytes_per_ray = 8192;  // scenes that need more get smaller waves
  return {.wave = queue_size > 0 ? queue_size : usual_wave,
          .wave_bytes = max(queue_size, usual_wave) * most_bytes_per_ray,
          .prepass_rays = 4 * usual_wave};
}

class Threads final : public Workers {
 public:
  Threads(const SceneView& scene, const CpuTracer& tracer, const RenderPlan& plan, int count)
      : sizes_(work_sizes(plan.options.queue_size)) {
    for (int i = 0; i < count; ++i) threads_.emplace_back(scene, tracer, plan, sizes_);
  }

  Worker& first() override { return threads_.front().worker; }
  const WorkSizes& sizes() const override { return sizes_; }
  void for_each(Index count, const std::function<void(Worker&, Index)>& job) override {
    share_out(count, [&](Thread& thread, Index n) { job(thread.worker, n); });
  }

  void render_tiles(const RenderPlan& plan, const Prepasses& prepasses, PixelSink& sink) {
    const Tiles tiles(plan);
    share_out(tiles.count(), [&](Thread& thread, Index n) {
      if (!thread.renderer) thread.renderer.emplace(thread.worker, prepasses, tiles.largest());
      sink.put(tiles[n], thread.renderer->render(tiles[n]));
    });
  }

  void add_to(RenderStats& stats) const {
    for (const Thread& thread : threads_) thread.runner.workload.add_to(stats);
  }

 private:
  struct Thread {
    CpuRunner runner;
    Worker worker;
    std::optional<BatchRenderer> renderer;

    Thread(const SceneView& scene, const CpuTracer& tracer, const RenderPlan& plan, const WorkSizes& sizes)
        : runner(scene, tracer, plan.options.time_stages), worker(runner, plan, sizes) {}
  };

  void share_out(Index count, const std::function<void(Thread&, Index)>& job) {
    std::atomic<Index> next = 0;
    tbb::task_group tasks;
    for (std::size_t i = 0; i < min<std::size_t>(threads_.size(), count); ++i) {
      tasks.run([&, i] {
        [[maybe_unused]] const FlushDenormals flush;
        for (Index n = next++; n < count && !tbb::is_current_task_group_canceling(); n = next++) job(threads_[i], n);
      });
    }
    tasks.wait();
  }

  WorkSizes sizes_;
  std::deque<Thread> threads_;
};

class Target final : public CpuTarget {
 public:
  explicit Target(const TargetScene& scene) : view_(scene.view), accelerator_(scene.accelerator) {
    if (accelerator_ == nullptr) embree_.emplace(scene.view, scene.expected_rays, scene.embree_isa);
  }

  void render(const RenderPlan& plan, PixelSink& sink, RenderStats& stats) const override {
    SceneView view = view_;
    view.settings = plan.settings;
    const CpuTracer tracer{embree_ ? &*embree_ : nullptr, accelerator_};
    Threads threads(view, tracer, plan, stats.threads);
    const Prepasses prepasses(threads, plan, sink);
    threads.render_tiles(plan, prepasses, sink);
    threads.add_to(stats);
  }

 private:
  const SceneView& view_;
  const AnyTracer* accelerator_;
  std::optional<EmbreeScene> embree_;
};

}  // namespace
}  // namespace wfrt::inline WFRT_TARGET

#define WFRT_FACTORY_OF(target) wfrt_make_##target##_target
#define WFRT_FACTORY(target) WFRT_FACTORY_OF(target)
wfrt::CpuTarget* wfrt::WFRT_FACTORY(WFRT_TARGET)(const TargetScene& scene) { return new Target(scene); }
