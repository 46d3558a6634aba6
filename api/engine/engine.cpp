#include "api/engine/engine.h"

#include <fmt/format.h>
#include <sched.h>

#include <atomic>
#include <thread>

#include "backends/cpu_tbb/cpu_backend.h"
#include "backends/cuda/cuda_backend.h"
#include "tools/job/values.h"

namespace wfrt {
namespace {

// A core traces about this many simple rays in the half second that is allowed for starting the driver.
constexpr double rays_a_core_before_gpu_pays = 1e7;

class FirstPixelWatch : public PixelSink {
 public:
  explicit FirstPixelWatch(PixelSink& sink) : sink_(sink) {}
  void put(const Rect& rect, const Pixel* pixels) override {
    seen = true;
    sink_.put(rect, pixels);
  }

  std::atomic<bool> seen = false;

 private:
  PixelSink& sink_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(BackendKind kind, int gpu) {
  if (kind == BackendKind::cuda_sim) return make_cuda_sim_backend();
  if (kind != BackendKind::cuda) return make_cpu_backend();
  return make_cuda_backend(gpu == 0 ? 0 : gpu % max(static_cast<int>(list_gpus().gpus.size()), 1));
}

bool gpu_pays(const Scene& scene, const RenderOptions& options, std::size_t pictures, int cores) {
  const Settings& settings = scene.settings;
  double camera_rays = options.region ? options.region->area() : options.width * options.height;
  camera_rays *= max(square(options.samples), settings.camera.blur_samples) * (options.anti_aliasing ? 2 : 1);
  double rays_a_hit = 1;
  for (const Light& light : scene.lights) rays_a_hit += light.area.points();
  if (settings.radiosity.enabled) rays_a_hit *= 16;
  const double effort = scene.geometry.solids.empty() ? 1 : 4;
  return camera_rays * rays_a_hit * effort * static_cast<double>(pictures) > rays_a_core_before_gpu_pays * cores;
}

int usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void check_accel(const Job& job) {
  if (job.render.accel == Accel::bvh && (job.backend == BackendKind::cuda || job.backend == BackendKind::cuda_sim))
    throw UsageError(fmt::format("--accel bvh runs only on the CPU, not with --backend {}", name_of(job.backend)));
}

Engine::Engine(const Job& job, std::size_t pictures, int gpu, std::function<void(const std::string&)> warn)
    : pictures_(pictures), gpu_(gpu), warn_(std::move(warn)) {
  check_accel(job);
  backend_ = make_backend(job.backend, gpu);
  undecided_ = job.backend == BackendKind::automatic && cuda_driver_present();

  RenderOptions known = job.render;
  known.width = job.read.width.value_or(known.width);
  known.height = job.read.height.value_or(known.height);
  if (long{known.width} * known.height <= max_picture_area) consider_gpu({}, known);
}

void Engine::consider_gpu(const Scene& scene, const RenderOptions& options) {
  if (!undecided_ || options.accel == Accel::bvh ||
      !gpu_pays(scene, options, pictures_, options.threads > 0 ? options.threads : usable_cores()))
    return;
  undecided_ = false;
  on_trial_ = true;
  backend_ = make_backend(BackendKind::cuda, gpu_);
}

RenderStats Engine::render(const Scene& scene, const RenderOptions& options, PixelSink& sink) {
  consider_gpu(scene, options);
  undecided_ = false;  // all frames come from one backend
  if (!std::exchange(on_trial_, false)) return backend_->render(scene, options, sink);

  FirstPixelWatch watch(sink);
  try {
    return backend_->render(scene, options, watch);
  } catch (const BackendError& error) {
    if (watch.seen) throw;
    warn_(fmt::format("rendering on the CPU: {}", error.what()));
  }
  backend_ = make_cpu_backend();
  return backend_->render(scene, options, sink);
}

}  // namespace wfrt
