#include "tools/job/load.h"

#include <fmt/format.h>

#include "io/base/files.h"
#include "io/read.h"
#include "tools/job/frames.h"
#include "tools/job/time_limit.h"

namespace wfrt {
namespace {

constexpr int lights_along_cube = 4;
constexpr int default_blur_samples = 64;

void soften(Light& light, float side) {
  if (light.area.points() > 1 || light.shadowless || light.parallel) return;
  light.area = {.axis_a = {side, 0, 0},
                .axis_b = {0, side, 0},
                .axis_c = {0, 0, side},
                .count_a = lights_along_cube,
                .count_b = lights_along_cube,
                .count_c = lights_along_cube,
                .illumination = true};
}

// The first pixel and the count of those that a start and an end leave of a row or column.
std::pair<int, int> cropped(double start, double end, int size, const char* what) {
  const double first = std::floor(start < 1 ? start * size : start - 1);
  const double past = min<double>(std::floor(end <= 1 ? end * size : end), size);
  if (first >= past) throw UsageError(fmt::format("there are no {} from {} to {} of {}", what, start, end, size));
  return {static_cast<int>(first), static_cast<int>(past - first)};
}

bool has_objects(const GeometryTables<Vector>& geometry) {
  return !(geometry.triangles.empty() && geometry.spheres.empty() && geometry.cylinders.empty() &&
           geometry.planes.empty() && geometry.solids.empty());
}

}  // namespace

ReadContext read_context(const Job& job, Messages& messages) {
  ReadContext context{job.read};
  context.options.clock = clock_of(job.animation, frame_numbers(job.animation).front());
  context.options.one_picture = job.output.name.has_filename() || job.read.width || job.read.height;
  context.options.quick_colours = job.render.quality <= 5;
  context.before_writing = [&job](const std::filesystem::path& path, bool, const SourceLocation& where) {
    if (is_among(path, job.scenes) || is_among(path, job.ini_files) || is_among(path, job.read.include_headers))
      throw SceneError(where, fmt::format("'{}' is refused: the job is read from it", path.string()));
  };
  context.diagnostics.print = [&messages](const std::string& text) { messages.print(Stream::debug, text); };
  context.diagnostics.print_warning = [&messages](const std::string& text) { messages.print(Stream::warning, text); };
  context.diagnostics.lenient = job.lenient;
  return context;
}

std::vector<RenderRequest> load_requests(const Job& job, const std::filesystem::path& scene, ReadContext& context,
                                         JobFiles& files) {
  for (const UnsupportedFeature& option : job.missing) context.diagnostics.report(option);
  const TimeLimit limit(job.time_limit);
  context.options.deadline = limit.deadline();
  std::vector<RenderRequest> requests;
  try {
    requests = read_scene(scene, context);
  } catch (...) {
    files.note(context);
    throw;
  }
  files.note(context);
  files.check_reserved();
  for (RenderRequest& request : requests) finish_scene(job, scene, request.scene, context.diagnostics);
  return requests;
}

RenderRequest load_request(const Job& job, const std::filesystem::path& scene, Messages& messages, JobFiles& files) {
  ReadContext context = read_context(job, messages);
  context.options.one_picture = true;
  std::vector<RenderRequest> requests = load_requests(job, scene, context, files);
  if (requests.empty()) throw SceneError({scene.string()}, "the scene asks for no picture");
  return std::move(requests.back());
}

void finish_scene(const Job& job, const std::filesystem::path& name, Scene& scene, const Diagnostics& diagnostics) {
  if (!has_objects(scene.geometry)) diagnostics.warn({name.string()}, "the scene has no objects");
  if (job.changes.aperture > 0.0F && !job.changes.focus && scene.settings.camera.blur_samples == 0)
    diagnostics.warn({}, "--aperture without --focus, in a scene that has no focal blur of its own");
  apply_changes(job.changes, scene);
}

void apply_changes(const SceneChanges& changes, Scene& scene) {
  Settings& settings = scene.settings;
  settings.max_trace_level = changes.depth.value_or(settings.max_trace_level);
  settings.shadows = changes.shadows.value_or(settings.shadows);
  settings.radiosity.enabled = settings.radiosity.enabled || changes.gi;
  if (changes.soft_shadows > 0)
    for (Light& light : scene.lights) soften(light, changes.soft_shadows);

  Camera& camera = settings.camera;
  camera.focus_distance = changes.focus.value_or(camera.focus_distance);
  if (changes.aperture) {
    camera.lens_radius = *changes.aperture / 4;
    camera.blur_samples = camera.lens_radius > 0 ? max(camera.blur_samples, default_blur_samples) : 0;
  }
}

RenderOptions render_options(const Job& job, const RenderRequest& request) {
  RenderOptions options = job.render;
  options.width = job.read.width.value_or(request.width.value_or(options.width));
  options.height = job.read.height.value_or(request.height.value_or(options.height));
  if (min(options.width, options.height) < 1 || max(options.width, options.height) > max_picture_side ||
      long{options.width} * options.height > max_picture_area)
    throw UsageError(fmt::format("a picture of {} x {} is beyond the limits of {} pixels a side and {} in all",
                                 options.width, options.height, max_picture_side, max_picture_area));

  const auto [x, width] = cropped(job.crop.first_column, job.crop.last_column, options.width, "columns");
  const auto [y, height] = cropped(job.crop.first_row, job.crop.last_row, options.height, "rows");
  if (width < options.width || height < options.height) options.region = Rect{x, y, width, height};

  if (job.anti_alias) {
    options.anti_aliasing = job.anti_aliasing;
    if (!job.jitter) options.anti_aliasing->jitter = 0;
  }
  return options;
}

}  // namespace wfrt
