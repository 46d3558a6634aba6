#include <cstring>
#include <mutex>

#include "api/arguments.h"
#include "api/engine/director.h"
#include "api/engine/engine.h"
#include "api/engine/names.h"
#include "api/handles.h"
#include "api/settings.h"

namespace wfrt::api {
namespace {

static_assert(sizeof(Pixel) == 4 * sizeof(float));

class MemorySink : public PixelSink {
 public:
  MemorySink(std::vector<float>& rgba, int width, const std::function<void(double)>& on_progress)
      : rgba_(rgba), width_(width), on_progress_(on_progress) {}

  void put(const Rect& rect, const Pixel* pixels) override {
    for (long row = 0; row < rect.height; ++row)
      std::memcpy(&rgba_[4 * ((rect.y + row) * width_ + rect.x)], pixels + row * rect.width,
                  rect.width * sizeof(Pixel));
    if (!on_progress_) return;
    const std::lock_guard lock(mutex_);
    done_ += 4.0 * rect.area();
    on_progress_(done_ / static_cast<double>(rgba_.size()));
  }

 private:
  std::vector<float>& rgba_;
  long width_;
  const std::function<void(double)>& on_progress_;
  std::mutex mutex_;
  double done_ = 0;
};

Statistics public_statistics(const RenderStats& stats) {
  const RayCounts& rays = stats.rays;
  Statistics result{.backend = stats.backend,
                    .accel = name_of(stats.accel),
                    .rays = {{"camera", rays.camera},
                             {"shadow", rays.shadow},
                             {"reflected", rays.reflected},
                             {"refracted", rays.refracted},
                             {"gathering", rays.gathering}},
                    .build_seconds = stats.transfer_seconds + stats.build_seconds,
                    .trace_seconds = stats.trace_seconds};
  for (const StageStats& stage : stats.stages) result.stages.push_back({stage.name, stage.items, stage.seconds});
  return result;
}

Range checked_range(SampleRange range, const RenderOptions& directed) {
  const wfrt::Camera& camera = directed.settings->camera;
  const int pixel_samples = max(square(directed.samples), camera.blurred() ? camera.blur_samples : 0);
  const Arguments arguments("RenderSettings::sample_range.");
  const int first = arguments.checked("first", range.first, Limits<int>{0, pixel_samples - 1});
  const int count = arguments.checked("count", range.count, Limits<int>{1, pixel_samples - first});
  return {static_cast<Index>(first), static_cast<Index>(count)};
}

}  // namespace

struct Renderer::Data {
  explicit Data(BackendKind backend)
      : engine({.backend = backend, .warn = [this](const std::string& what) {
                  if (on_warning) on_warning(format_message({}, "warning", what) + "\n");
                }}) {}

  std::function<void(const std::string&)> on_warning;  // of the last picture
  Engine engine;
  // The last picture's scene and accelerator. `prepared` points into the members above it, so it is destroyed first.
  std::shared_ptr<const Scene::Data> scene;
  std::optional<Director> director;
  std::optional<Accel> accel;
  std::unique_ptr<PreparedScene> prepared;
};

Renderer::Renderer(const std::string& backend)
    : data_(with_public_errors([&] { return std::make_unique<Data>(checked_backend(backend)); })) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::release_scene() {
  data_->prepared.reset();
  data_->director.reset();
  data_->scene.reset();
}

Picture Renderer::render(const Scene& scene, const RenderSettings& settings) {
  return with_public_errors([&] {
    const wfrt::Scene& tables = scene.data_->scene;
    if (data_->scene != scene.data_) {
      release_scene();
      data_->scene = scene.data_;
      data_->director.emplace(tables);
    }
    const CheckedSettings checked = checked_settings(settings, tables, scene.data_->size, scene.data_->changes);
    RenderOptions options = data_->director->direct(checked.changes, checked.options);
    if (settings.sample_range) options.sample_range = checked_range(*settings.sample_range, options);
    data_->on_warning = settings.on_warning;
    if (data_->accel != options.accel) data_->prepared.reset();
    data_->accel = options.accel;

    auto picture = std::make_shared<Picture::Data>();
    picture->spec = {
        .width = options.width, .height = options.height, .alpha = options.alpha, .curve = tables.settings.output};
    picture->rgba.resize(4L * options.width * options.height);
    MemorySink sink(picture->rgba, options.width, settings.on_progress);
    picture->statistics = public_statistics(data_->engine.render(tables, data_->prepared, options, sink));
    return Picture(std::move(picture));
  });
}

}  // namespace wfrt::api
