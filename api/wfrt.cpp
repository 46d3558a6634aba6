// The library is a second front end to the command's Job: its options go through the same checks.
#include "wfrt/wfrt.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "api/engine/engine.h"
#include "io/base/c_locale.h"
#include "io/image/pixel_encoder.h"
#include "tools/cli/subcommand.h"
#include "tools/job/load.h"
#include "tools/job/time_limit.h"
#include "tools/job/values.h"

namespace wfrt::api {
namespace {

template <class Work>
auto with_public_errors(Work work) {
  try {
    return work();
  } catch (const SceneError& error) {
    throw Error(Error::Kind::file, error.what());
  } catch (const OutputError& error) {
    throw Error(Error::Kind::file, visible_text(error.what()));
  } catch (const RenderLimitError& error) {
    throw Error(Error::Kind::file, error.what());
  } catch (const UsageError& error) {
    throw Error(Error::Kind::usage, visible_text(error.what()));
  } catch (const BackendError& error) {
    throw Error(Error::Kind::backend, error.what());
  }
}

// Sets a job's options by the command's names. Empty values leave an option alone.
class OptionSetter {
 public:
  explicit OptionSetter(Job& job) : job_(job) {}

  void set(const std::string& name, const std::string& value) {
    static const std::vector<Option> options = joined({scene_options(), tracing_options()});
    if (value.empty()) return;
    try {
      std::find_if(options.begin(), options.end(), [&](const Option& each) {
        return each.names == "--" + name;
      })->apply(job_, value);
    } catch (const RenderLimitError& error) {
      throw Error(Error::Kind::file, error.what());
    } catch (const UsageError& error) {
      throw UsageError(name + ": " + error.what());
    }
  }

  template <class Number>
  void set(const std::string& name, const std::optional<Number>& value) {
    if (value) set(name, fmt::format("{}", *value));
  }

 private:
  Job& job_;
};

Job job_for(const LoadOptions& options) {
  Job job;
  OptionSetter setter(job);
  setter.set("width", options.width);
  setter.set("height", options.height);
  setter.set("dialect", options.dialect);
  setter.set("clock", options.clock);
  setter.set("depth", options.depth);
  setter.set("shadows", options.shadows);
  setter.set("soft-shadows", std::optional(options.soft_shadows));
  setter.set("aperture", options.aperture);
  setter.set("focus", options.focus);
  setter.set("time-limit", options.time_limit);
  for (const auto& [name, value] : options.declares) setter.set("declare", fmt::format("{}={}", name, value));
  for (const std::filesystem::path& folder : options.library_paths) setter.set("library-path", folder.string());
  job.changes.gi = options.gi;
  job.lenient = options.lenient;
  return job;
}

// `read` gives the shots of a context.
template <class Read>
RenderRequest last_request(const std::filesystem::path& name, const LoadOptions& options, Read read) {
  const Job job = job_for(options);
  Messages unused;
  ReadContext context = read_context(job, unused);
  context.options.one_picture = true;
  if (job.time_limit) context.options.deadline = deadline_after(*job.time_limit);
  context.diagnostics = {.lenient = job.lenient};
  context.diagnostics.print = [&options, host_locale = uselocale(nullptr)](const std::string& text) {
    const ThreadLocale locale(host_locale);
    if (options.on_message) options.on_message(visible_text(text));
  };

  std::vector<RenderRequest> requests = read(context);
  if (requests.empty()) throw SceneError({}, "the scene asks for no picture");
  RenderRequest& request = requests.back();
  finish_scene(job, name, request.scene, context.diagnostics);
  const RenderOptions size = render_options(job, request);
  return {std::move(request.scene), {}, size.width, size.height};
}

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

}  // namespace

struct Scene::Data {
  RenderRequest request;  // with its size
};

Scene Scene::load(const std::filesystem::path& file, const LoadOptions& options) {
  const auto read = [&](ReadContext& context) { return read_scene(file, context); };
  return Scene(std::make_shared<Data>(Data{with_public_errors([&] { return last_request(file, options, read); })}));
}

Scene Scene::parse(const std::string& text, const LoadOptions& options) {
  const auto read = [&](ReadContext& context) {
    std::vector<RenderRequest> requests(1);
    requests[0].scene = read_pov_text(text, "text", context);
    return requests;
  };
  return Scene(std::make_shared<Data>(Data{with_public_errors([&] { return last_request("text", options, read); })}));
}

int Scene::width() const { return *data_->request.width; }
int Scene::height() const { return *data_->request.height; }

struct Picture::Data {
  PictureSpec spec;
  std::vector<float> rgba;
  Statistics statistics;

  std::vector<Pixel> row(int y) const {
    std::vector<Pixel> pixels(spec.width);
    std::memcpy(static_cast<void*>(pixels.data()), &rgba[4L * y * spec.width], pixels.size() * sizeof(Pixel));
    return pixels;
  }
};

int Picture::width() const { return data_->spec.width; }
int Picture::height() const { return data_->spec.height; }
const std::vector<float>& Picture::rgba() const { return data_->rgba; }
const Statistics& Picture::statistics() const { return data_->statistics; }

std::vector<std::uint8_t> Picture::rgba8() const {
  const PixelEncoder encoder({.alpha = true, .curve = data_->spec.curve});
  std::vector<std::uint8_t> levels(data_->rgba.size());
  for (int y = 0; y < height(); ++y) encoder.encode(data_->row(y).data(), width(), &levels[4L * y * width()]);
  return levels;
}

void Picture::save(const std::filesystem::path& file) const {
  with_public_errors([&] {
    const ThreadLocale locale(c_locale());
    const std::optional<PictureFormat> format = picture_format_of(file);
    if (!format) throw UsageError("the extension of '" + file.string() + "' names no picture format");
    PictureSpec spec = data_->spec;
    spec.path = file;
    spec.format = *format;
    const auto writer = open_picture(spec);
    for (int y = 0; y < height(); ++y) writer->put({0, y, width(), 1}, data_->row(y).data());
    writer->commit();
  });
}

struct Renderer::Data {
  explicit Data(const Job& job) : backend(job.backend), renderer(job, 1, 0, [](const std::string&) {}) {}

  BackendKind backend;
  wfrt::Renderer renderer;
};

Renderer::Renderer(const std::string& backend)
    : data_(with_public_errors([&] {
        const BackendKind kind = parse_backend(backend);  // GCC 12 destroys members twice if an initialiser throws
        return std::make_unique<Data>(Job{.backend = kind});
      })) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Picture Renderer::render(const Scene& scene, const RenderSettings& settings) {
  return with_public_errors([&] {
    Job job{.backend = data_->backend};
    OptionSetter setter(job);
    setter.set("samples", std::optional(settings.samples));
    setter.set("aa", settings.aa);
    setter.set("accel", settings.accel);
    if (settings.threads != 0) setter.set("threads", std::optional(settings.threads));
    job.render.alpha = settings.alpha;
    job.render.time_stages = settings.time_stages;
    check_accel(job);

    const RenderRequest& request = scene.data_->request;
    const RenderOptions options = render_options(job, request);
    auto picture = std::make_shared<Picture::Data>();
    picture->spec = {.width = options.width,
                     .height = options.height,
                     .alpha = options.alpha,
                     .curve = request.scene.settings.output};
    picture->rgba.resize(4L * options.width * options.height);
    MemorySink sink(picture->rgba, options.width, settings.on_progress);
    picture->statistics = public_statistics(data_->renderer.render(request.scene, options, sink));
    return Picture(std::move(picture));
  });
}

}  // namespace wfrt::api
