#include "api/engine/engine.h"

#include <fmt/format.h>
#include <sched.h>

#include <atomic>
#include <thread>
#include <utility>

#include "api/engine/exposure.h"
#include "backends/cpu_tbb/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"
#include "wavefront/plan.h"

namespace wfrt {
namespace {

// A core traces about this many simple rays in the half second that is allowed for starting the driver.
constexpr double rays_a_core_before_gpu_pays = 1e7;
constexpr double cost_of_ray_among_solids = 4;  // in simple rays
constexpr int most_ratio_of_fast_fp64 = 4;

class FirstPixelWatch : public PixelSink {
 public:
  explicit FirstPixelWatch(PixelSink& sink) : sink_(sink) {}
  void put(const Rect& rect, const Pixel* pixels) override {
    seen = true;
    sink_.put(rect, pixels);
  }
  void report_prepass(const char* name, double share) override { sink_.report_prepass(name, share); }

  std::atomic<bool> seen = false;

 private:
  PixelSink& sink_;
};

RenderStats render_metered(PreparedScene& scene, RenderOptions options, PixelSink& sink) {
  RenderStats before;
  if (options.settings && options.settings->look.metered)
    options.settings->look.exposure = metered_exposure(scene, options, before);
  RenderStats stats = scene.render(options, sink);
  stats.transfer_seconds += before.transfer_seconds;
  stats.build_seconds += before.build_seconds;
  stats.trace_seconds += before.trace_seconds;
  return stats;
}

}  // namespace

std::unique_ptr<Backend> make_backend(BackendKind kind, int gpu) {
  if (kind == BackendKind::cuda_sim) return make_cuda_sim_backend();
  if (kind != BackendKind::cuda) return make_cpu_backend();
  return make_cuda_backend(gpu == 0 ? 0 : gpu % max(static_cast<int>(list_gpus().gpus.size()), 1));
}

bool gpu_pays(const Scene& scene, const RenderOptions& options, std::size_t pictures, int cores,
              int fp32_to_fp64_ratio) {
  const double traced_share = options.region ? options.region->area() / (1.0 * options.width * options.height) : 1;
  const double rays = expected_rays(scene.view(), options) * traced_share * static_cast<double>(pictures);
  // Solids are tested in double precision, so a card that is slow at that saves none of their extra cost.
  const bool saves_on_solids = !scene.geometry.solids.empty() && fp32_to_fp64_ratio <= most_ratio_of_fast_fp64;
  return rays * (saves_on_solids ? cost_of_ray_among_solids : 1) > rays_a_core_before_gpu_pays * cores;
}

int usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

Engine::Engine(EngineOptions options)
    : options_(std::move(options)),
      backend_(make_backend(options_.backend, options_.gpu)),
      undecided_(options_.backend == BackendKind::automatic && cuda_driver_present()) {}

void Engine::consider_gpu(const Scene& scene, const RenderOptions& options) {
  if (!undecided_ || (options.accel && !supports(BackendKind::cuda, *options.accel))) return;
  const int cores = options.threads > 0 ? options.threads : usable_cores();
  const auto pays = [&](int ratio) { return gpu_pays(scene, options, options_.pictures, cores, ratio); };
  if (!pays(1)) return;
  // Asking for the card's rates starts the driver, so that is done only where the answer decides.
  if (!pays(most_ratio_of_fast_fp64 + 1)) {
    const std::vector<GpuInfo> gpus = list_gpus().gpus;
    if (!gpus.empty() && !pays(gpus[options_.gpu % gpus.size()].fp32_to_fp64_ratio)) return;
  }
  undecided_ = false;
  on_trial_ = true;
  backend_ = make_backend(BackendKind::cuda, options_.gpu);
}

RenderStats Engine::render(const Scene& scene, const RenderOptions& options, PixelSink& sink) {
  std::unique_ptr<PreparedScene> prepared;
  return render(scene, prepared, options, sink);
}

RenderStats Engine::render(const Scene& scene, std::unique_ptr<PreparedScene>& prepared, const RenderOptions& options,
                           PixelSink& sink) {
  check_accel(options_.backend, options.accel);
  consider_gpu(scene, options);
  undecided_ = false;  // all frames come from one backend
  const auto render_into = [&](PixelSink& pixels) {
    if (!prepared) prepared = backend_->prepare(scene, options);
    return render_metered(*prepared, options, pixels);
  };
  if (!std::exchange(on_trial_, false)) return render_into(sink);

  FirstPixelWatch watch(sink);
  try {
    return render_into(watch);
  } catch (const BackendError& error) {
    if (watch.seen) throw;
    options_.warn(fmt::format("rendering on the CPU: {}", error.what()));
  }
  prepared.reset();
  backend_ = make_cpu_backend();
  return render_into(sink);
}

}  // namespace wfrt
