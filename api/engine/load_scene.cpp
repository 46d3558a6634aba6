#include "api/engine/load_scene.h"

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

bool has_objects(const GeometryTables<Vector>& geometry) {
  return !(geometry.triangles.empty() && geometry.spheres.empty() && geometry.cylinders.empty() &&
           geometry.planes.empty() && geometry.solids.empty());
}

void finish_scene(const SceneChanges& changes, const std::filesystem::path& name, Scene& scene,
                  const Diagnostics& diagnostics) {
  if (!has_objects(scene.geometry)) diagnostics.warn({name.string()}, "the scene has no objects");
  if (changes.aperture > 0.0F && !changes.focus && scene.settings.camera.blur_samples == 0)
    diagnostics.warn({}, "--aperture without --focus, in a scene that has no focal blur of its own");
  apply_changes(changes, scene);
}

}  // namespace

std::vector<RenderRequest> load_scene(const std::filesystem::path& path, const SceneChanges& changes,
                                      ReadContext& context) {
  std::vector<RenderRequest> requests = read_scene(path, context);
  for (RenderRequest& request : requests) finish_scene(changes, path, request.scene, context.diagnostics);
  return requests;
}

RenderRequest load_pov_text(const std::string& text, const SceneChanges& changes, ReadContext& context,
                            const pov::InsertHandler& inserts) {
  constexpr const char* name = "text";
  RenderRequest request{.scene = read_pov_text(text, name, context, inserts)};
  finish_scene(changes, name, request.scene, context.diagnostics);
  return request;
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
    if (camera.blur_samples == 0) camera.blur_variance = 0;  // the scene has no say in when blur has converged
    camera.lens_radius = *changes.aperture / 4;
    camera.blur_samples = camera.lens_radius > 0 ? max(camera.blur_samples, default_blur_samples) : 0;
  }
}

RenderRequest last_request(std::vector<RenderRequest> requests, const std::filesystem::path& path) {
  if (requests.empty()) throw SceneError({path.string()}, "the scene asks for no picture");
  return std::move(requests.back());
}

PictureSize picture_size(const ReadOptions& options, const RenderRequest& request) {
  const RenderOptions usual;
  const PictureSize size{options.width.value_or(request.width.value_or(usual.width)),
                         options.height.value_or(request.height.value_or(usual.height))};
  check_picture_size(size.width, size.height);
  return size;
}

std::chrono::steady_clock::time_point deadline_after(double seconds) {
  using std::chrono::steady_clock;
  return steady_clock::now() +
         std::chrono::duration_cast<steady_clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace wfrt
