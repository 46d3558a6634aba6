#include "backends/cpu_tbb/cpu_backend.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include <atomic>
#include <mutex>

#include "backends/cpu_tbb/tile_runner.h"
#include "wavefront/accel/accelerator.h"
#include "wavefront/accel/host_device.h"
#include "wavefront/batch.h"

namespace wfrt {
namespace {

constexpr Index default_wave_size = 512;

// While it lives, this thread takes denormal numbers for zero. They cost a hundred cycles each and never show.
class FlushDenormals {
#ifdef __SSE2__
 public:
  FlushDenormals() { _mm_setcsr(before_ | 0x8040U); }
  ~FlushDenormals() { _mm_setcsr(before_); }

 private:
  unsigned before_ = _mm_getcsr();
#endif
};

// Cuts a region into tiles, which threads take in reading order so that the picture can be written as it is traced.
class Tiles {
 public:
  explicit Tiles(const RenderPlan& plan) : region_(plan.region()) {
    // Small tiles keep many cores busy; large ones trace less margin.
    const int traced = plan.features.radiosity                                     ? 96
                       : static_cast<double>(region_.width) * region_.height > 4e5 ? 64
                                                                                   : 32;
    side_ = traced - plan.batch_margin();
    across_ = (region_.width + side_ - 1) / side_;
  }

  Rect largest() const { return {0, 0, side_, side_}; }

  std::optional<Rect> take() {
    const int tile = next_++;
    const int x = tile % across_ * side_, y = tile / across_ * side_;
    if (y >= region_.height) return std::nullopt;
    return Rect{region_.x + x, region_.y + y, min(side_, region_.width - x), min(side_, region_.height - y)};
  }

 private:
  Rect region_;
  int side_, across_;
  std::atomic<int> next_ = 0;
};

void tbb_loop(Index count, const std::function<void(Index, Index)>& body) {
  tbb::parallel_for(tbb::blocked_range<Index>(0, count, 256),
                    [&](const auto& range) { body(range.begin(), range.end()); });
}

void trace_tiles(const SceneView& view, const RenderPlan& plan, const EmbreeScene* embree, const AnyTracer* tracer,
                 PixelSink& sink, RenderStats& stats) {
  Tiles tiles(plan);
  std::mutex stats_mutex;
  const auto work = [&] {
    std::optional<Rect> tile = tiles.take();
    if (!tile) return;
    [[maybe_unused]] const FlushDenormals flush;
    TileRunner runner(view, embree, tracer, plan.options.time_stages);
    const Index wave_size = plan.options.queue_size > 0 ? plan.options.queue_size : default_wave_size;
    BatchRenderer renderer(runner, plan, view.settings, wave_size, tiles.largest());
    for (; tile && !tbb::is_current_task_group_canceling(); tile = tiles.take())
      sink.put(*tile, renderer.render(*tile));
    const std::scoped_lock lock(stats_mutex);
    renderer.tally().add_to(stats);
    runner.tally.add_to(stats);
  };
  tbb::task_group workers;
  for (int i = 0; i < stats.threads; ++i) workers.run(work);
  workers.wait();
}

class CpuBackend final : public Backend {
 public:
  RenderStats render(const Scene& scene, const RenderOptions& options, PixelSink& sink) override {
    RenderStats stats{.backend = "cpu",
                      .accel = options.accel.value_or(Accel::bvh),
                      .threads = options.threads > 0 ? options.threads : tbb::info::default_concurrency()};
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, stats.threads);
    tbb::task_arena(stats.threads).execute([&] { render_in_arena(scene, options, sink, stats); });
    return stats;
  }

 private:
  static void render_in_arena(const Scene& scene, const RenderOptions& options, PixelSink& sink, RenderStats& stats) {
    auto lap = [last = std::chrono::steady_clock::now()]() mutable {
      const auto start = std::exchange(last, std::chrono::steady_clock::now());
      return std::chrono::duration<double>(last - start).count();
    };
    const SceneView view = scene.view();
    const RenderPlan plan(view, options);
    HostDevice device(tbb_loop);
    std::optional<EmbreeScene> embree;
    std::optional<Accelerator> accelerator;
    if (stats.accel == Accel::bvh)
      embree.emplace(view, plan.expected_rays());
    else
      accelerator.emplace(device, scene, view, stats.accel);
    stats.build_seconds = lap();
    trace_tiles(view, plan, embree ? &*embree : nullptr, accelerator ? &accelerator->tracer() : nullptr, sink, stats);
    stats.trace_seconds = lap();
  }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace wfrt
