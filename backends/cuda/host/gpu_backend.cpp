#include "backends/cuda/host/gpu_backend.h"

#include <tbb/parallel_for.h>

#include <chrono>
#include <future>

#include "backends/cuda/host/gpu_error.h"
#include "backends/cuda/host/gpu_runner.h"
#include "core/intersect/rounded_solid.h"
#include "wavefront/accel/builders/accelerator.h"
#include "wavefront/integrator/batch_renderer.h"

namespace wfrt {
namespace {

class DeviceScene {
 public:
  DeviceScene(Gpu& gpu, const Scene& scene)
      : view_{view_of<SceneTables>(scene, [&](const auto& table) { return upload(gpu, table); }), scene.settings} {
    view_.rounded_solids = upload(gpu, round_solids(scene.view()));
  }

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

struct BatchSizes {
  WorkSizes work;
  int rows;
};

// Half of the free memory is left to queues that grow and to other programs.
BatchSizes choose_sizes(const RenderPlan& plan, Gpu& gpu) {
  constexpr std::size_t least_wave = 256, most_wave = 1U << 22;
  constexpr std::size_t row_step = 4;  // as in a block of pixels
  const std::size_t free = gpu.free_bytes();
  const Rect region = plan.region();
  const std::size_t margin = plan.batch_margin() + row_step;
  const std::size_t row_bytes = (region.width + margin) * (BatchRenderer::bytes_per_pixel(plan) + sizeof(Pixel));
  const std::size_t least_wave_bytes = least_wave * WavefrontIntegrator::bytes_per_ray(plan, plan.capacities);
  const std::size_t least = (row_step + margin) * row_bytes + least_wave_bytes;
  if (least > free) throw too_little_memory(least, free, gpu.used_bytes());
  const std::size_t spare_for_each = (free - least) / 4;

  // A batch is several waves, since its last ones are seldom full; but not many, since the sink gets nothing meanwhile.
  const std::size_t row_rays = std::size_t{plan.pixel_samples} * region.width;
  const std::size_t wanted_rows = max(2 * gpu.rays_to_fill() / row_rays, 4 * margin - 3 * row_step);
  const std::size_t rows = min(wanted_rows, row_step + spare_for_each / row_bytes) / row_step * row_step;
  const int batch_rows = static_cast<int>(min<std::size_t>(rows, region.height));

  const std::size_t batch_rays = plan.switches.radiosity ? most_wave : 2 * row_rays * (batch_rows + margin);
  const std::size_t wanted_wave = plan.options.queue_size > 0 ? plan.options.queue_size : gpu.rays_to_fill();
  const auto wave = static_cast<Index>(min(min(wanted_wave, batch_rays), most_wave));
  const std::size_t wave_bytes = least_wave_bytes + spare_for_each;
  const auto prepass_rays =
      static_cast<Index>(min<std::size_t>(gpu.rays_to_fill(), wave_bytes / least_wave_bytes * least_wave));
  return {{.wave = wave, .wave_bytes = wave_bytes, .prepass_rays = prepass_rays}, batch_rows};
}

// A GPU is one worker.
class SoleWorker final : public Workers {
 public:
  SoleWorker(Runner& runner, const RenderPlan& plan, const WorkSizes& sizes)
      : sizes_(sizes), worker_(runner, plan, sizes) {}

  Worker& first() override { return worker_; }
  const WorkSizes& sizes() const override { return sizes_; }
  void for_each(Index count, const std::function<void(Worker&, Index)>& job) override {
    for (Index n = 0; n < count; ++n) job(worker_, n);
  }

 private:
  WorkSizes sizes_;
  Worker worker_;
};

// Encoding a picture can take longer than tracing it, so all cores share that.
void put_in_strips(PixelSink& sink, const Rect& batch, const Pixel* pixels) {
  constexpr int strip_rows = 16;
  tbb::parallel_for(0, batch.height, strip_rows, [&](int row) {
    sink.put({batch.x, batch.y + row, batch.width, min(strip_rows, batch.height - row)},
             &pixels[static_cast<std::size_t>(row) * batch.width]);
  });
}

void trace_batches(Gpu& gpu, const KernelContext& context, const RenderPlan& plan, PixelSink& sink,
                   RenderStats& stats) {
  gpu.load_kernels(context);
  const BatchSizes sizes = choose_sizes(plan, gpu);
  const Rect region = plan.region();
  GpuRunner runner(gpu, context, plan.options.time_stages);
  SoleWorker workers(runner, plan, sizes.work);
  const Prepasses prepasses(workers, plan, sink);
  BatchRenderer renderer(workers.first(), prepasses, {0, 0, region.width, sizes.rows});
  const Buffer<Pixel> finished(gpu, static_cast<std::size_t>(region.width) * sizes.rows);
  std::future<void> delivery;  // of one batch, while the next is traced
  for (int row = 0; row < region.height; row += sizes.rows) {
    const ProfilerRange range(gpu, "batch");
    const Rect batch{region.x, region.y + row, region.width, min(sizes.rows, region.height - row)};
    const Pixel* rendered = renderer.render(batch);
    if (delivery.valid()) delivery.get();
    gpu.copy(finished.data(), rendered, batch.area() * sizeof(Pixel));
    gpu.start_download(finished.data(), batch.area() * sizeof(Pixel));
    delivery = std::async(std::launch::async, [&sink, &gpu, batch] {
      put_in_strips(sink, batch, static_cast<const Pixel*>(gpu.finish_download()));
    });
  }
  if (delivery.valid()) delivery.get();
  runner.collect_seconds();
  runner.workload.add_to(stats);
}

// Returns the seconds that it took.
template <class Work>
double run_phase(Gpu& gpu, const char* name, const Work& work) {
  const ProfilerRange range(gpu, name);
  const auto start = std::chrono::steady_clock::now();
  work();
  gpu.wait();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class GpuScene final : public PreparedScene {
 public:
  GpuScene(std::shared_ptr<Gpu> gpu, const Scene& scene, Accel accel)
      : gpu_(std::move(gpu)), scene_(scene), accel_(accel) {
    if (accel == Accel::bvh) throw BackendError("the bvh accelerator runs only on the CPU");
    gpu_->attach();
    gpu_->take_peak_bytes();
    transfer_seconds_ = run_phase(*gpu_, "upload", [&] { uploaded_.emplace(*gpu_, scene); });
    build_seconds_ = run_phase(*gpu_, "build", [&] { accelerator_.emplace(*gpu_, scene, uploaded_->view(), accel); });
  }

  RenderStats render(const RenderOptions& options, PixelSink& sink) override {
    RenderStats stats{.backend = gpu_->backend_name(),
                      .accel = accel_,
                      .transfer_seconds = std::exchange(transfer_seconds_, 0),
                      .build_seconds = std::exchange(build_seconds_, 0)};
    const RenderPlan plan(scene_.view(), options);
    KernelContext context{uploaded_->view(), accelerator_->tracer(), plan.features};
    context.scene.settings = plan.settings;
    if (accel_ != Accel::octree) context.features |= feature::other_accelerators;
    gpu_->attach();
    gpu_->take_launch_seconds();  // a render that was stopped may have left some behind
    stats.trace_seconds = run_phase(*gpu_, "trace", [&] { trace_batches(*gpu_, context, plan, sink, stats); });
    stats.device_bytes = gpu_->take_peak_bytes();
    return stats;
  }

 private:
  std::shared_ptr<Gpu> gpu_;
  const Scene& scene_;
  Accel accel_;
  std::optional<DeviceScene> uploaded_;
  std::optional<Accelerator> accelerator_;
  double transfer_seconds_ = 0, build_seconds_ = 0;
};

class GpuBackend final : public Backend {
 public:
  explicit GpuBackend(std::shared_ptr<Gpu> gpu) : gpu_(std::move(gpu)) {}

  std::unique_ptr<PreparedScene> prepare(const Scene& scene, const RenderOptions& options) override {
    return std::make_unique<GpuScene>(gpu_, scene, options.accel.value_or(Accel::octree));
  }

 private:
  std::shared_ptr<Gpu> gpu_;
};

}  // namespace

std::unique_ptr<Backend> make_gpu_backend(std::shared_ptr<Gpu> gpu) {
  return std::make_unique<GpuBackend>(std::move(gpu));
}

}  // namespace wfrt
