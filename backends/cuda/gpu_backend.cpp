#include "backends/cuda/gpu_backend.h"

#include <tbb/parallel_for.h>

#include <chrono>
#include <future>

#include "backends/cuda/gpu_error.h"
#include "backends/cuda/gpu_runner.h"
#include "wavefront/accel/accelerator.h"

namespace wfrt {
namespace {

class DeviceScene {
 public:
  DeviceScene(Gpu& gpu, const Scene& scene)
      : view_{view_of<SceneTables>(scene, [&](const auto& table) { return upload(gpu, table); }), scene.settings} {}

  const SceneView& view() const { return view_; }

 private:
  template <class T>
  Span<T> upload(Gpu& gpu, const Vector<T>& table) {
    std::byte* copy = tables_.emplace_back(gpu, table.size() * sizeof(T)).data();
    gpu.upload(copy, table.data(), table.size() * sizeof(T));
    return {reinterpret_cast<const T*>(copy), static_cast<Index>(table.size())};
  }

  std::vector<Buffer<std::byte>> tables_;
  SceneView view_;
};

struct WorkSizes {
  Index wave;
  int batch_rows;
};

// Half of the free memory is left to the kernels' stacks, to queues that grow and to other programs.
WorkSizes choose_sizes(const RenderPlan& plan, Gpu& gpu) {
  constexpr std::size_t least_wave = 256, most_wave = 1U << 22;
  constexpr std::size_t row_step = 4;  // as in a block of pixels
  const std::size_t free = gpu.free_bytes();
  const Rect region = plan.region();
  const std::size_t margin = plan.batch_margin() + row_step;
  const std::size_t row_bytes = (region.width + margin) * plan.bytes_per_pixel();
  const std::size_t least = (row_step + margin) * row_bytes + least_wave * plan.bytes_per_ray();
  if (least > free) throw too_little_memory(least, free, gpu.used_bytes());
  const std::size_t spare_for_each = (free - least) / 4;

  // A batch is several waves, since its last ones are seldom full; but not many, since the sink gets nothing meanwhile.
  const std::size_t row_rays = std::size_t{plan.pixel_samples} * region.width;
  const std::size_t wanted_rows = max(2 * gpu.rays_to_fill() / row_rays, 4 * margin - 3 * row_step);
  const std::size_t rows = min(wanted_rows, row_step + spare_for_each / row_bytes) / row_step * row_step;
  const int batch_rows = static_cast<int>(min<std::size_t>(rows, region.height));

  const std::size_t batch_rays =
      row_rays * (batch_rows + margin) * max<Index>(plan.features.radiosity ? plan.features.survey_rays : 0, 2);
  const std::size_t wanted_wave = plan.options.queue_size > 0 ? plan.options.queue_size : gpu.rays_to_fill();
  const std::size_t affordable_wave = min(least_wave + spare_for_each / plan.bytes_per_ray(), most_wave);
  return {static_cast<Index>(min(min(wanted_wave, batch_rays), affordable_wave)), batch_rows};
}

// Encoding a picture can take longer than tracing it, so all cores share that.
void put_in_strips(PixelSink& sink, const Rect& batch, const std::vector<Pixel>& pixels) {
  constexpr int strip_rows = 16;
  tbb::parallel_for(0, batch.height, strip_rows, [&](int row) {
    sink.put({batch.x, batch.y + row, batch.width, min(strip_rows, batch.height - row)},
             &pixels[static_cast<std::size_t>(row) * batch.width]);
  });
}

void trace_batches(Gpu& gpu, const SceneView& view, const AnyTracer& tracer, const RenderPlan& plan, PixelSink& sink,
                   RenderStats& stats) {
  const WorkSizes sizes = choose_sizes(plan, gpu);
  const Rect region = plan.region();
  GpuRunner runner(gpu, view, tracer, plan.options.time_stages);
  BatchRenderer renderer(runner, plan, view.settings, sizes.wave, {0, 0, region.width, sizes.batch_rows});
  std::vector<Pixel> pixels;
  std::future<void> delivery;  // of one batch, while the next is traced
  for (int row = 0; row < region.height; row += sizes.batch_rows) {
    const ProfilerRange range(gpu, "batch");
    const Rect batch{region.x, region.y + row, region.width, min(sizes.batch_rows, region.height - row)};
    const Pixel* rendered = renderer.render(batch);
    if (delivery.valid()) delivery.get();
    pixels.resize(batch.area());
    runner.download(pixels.data(), rendered, pixels.size() * sizeof(Pixel));
    delivery = std::async(std::launch::async, [&sink, &pixels, batch] { put_in_strips(sink, batch, pixels); });
  }
  if (delivery.valid()) delivery.get();
  renderer.tally().add_to(stats);
  runner.workload.add_to(stats);
}

class GpuBackend final : public Backend {
 public:
  explicit GpuBackend(std::shared_ptr<Gpu> gpu) : gpu_(std::move(gpu)) {}

  RenderStats render(const Scene& scene, const RenderOptions& options, PixelSink& sink) override {
    Gpu& gpu = *gpu_;
    RenderStats stats{.backend = gpu.backend_name(), .accel = options.accel.value_or(Accel::octree)};
    if (stats.accel == Accel::bvh) throw BackendError("the bvh accelerator runs only on the CPU");
    const RenderPlan plan(scene.view(), options);
    gpu.attach();
    // A render that was stopped may have left these behind.
    gpu.take_launch_seconds();
    gpu.take_peak_bytes();

    std::optional<DeviceScene> uploaded;
    std::optional<Accelerator> accelerator;
    stats.transfer_seconds = phase("upload", [&] { uploaded.emplace(gpu, scene); });
    stats.build_seconds = phase("build", [&] { accelerator.emplace(gpu, scene, uploaded->view(), stats.accel); });
    stats.trace_seconds =
        phase("trace", [&] { trace_batches(gpu, uploaded->view(), accelerator->tracer(), plan, sink, stats); });
    stats.device_bytes = gpu.take_peak_bytes();
    return stats;
  }

 private:
  template <class Work>
  double phase(const char* name, const Work& work) {
    const ProfilerRange range(*gpu_, name);
    const auto start = std::chrono::steady_clock::now();
    work();
    gpu_->wait();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  std::shared_ptr<Gpu> gpu_;
};

}  // namespace

std::unique_ptr<Backend> make_gpu_backend(std::shared_ptr<Gpu> gpu) {
  return std::make_unique<GpuBackend>(std::move(gpu));
}

}  // namespace wfrt
