#include "api/engine/load_scene.h"

namespace wfrt {
namespace {

bool has_objects(const GeometryTables<Vector>& geometry) {
  return !(geometry.triangles.empty() && geometry.spheres.empty() && geometry.cylinders.empty() &&
           geometry.planes.empty() && geometry.solids.empty());
}

void finish_scene(const std::filesystem::path& name, Scene& scene, const ReadContext& context) {
  if (!has_objects(scene.geometry)) context.diagnostics.warn({name.string()}, "the scene has no objects");
  scene.settings.shadows = context.options.shadows.value_or(scene.settings.shadows);
}

}  // namespace

std::vector<RenderRequest> load_scene(const std::filesystem::path& path, ReadContext& context) {
  std::vector<RenderRequest> requests = read_scene(path, context);
  for (RenderRequest& request : requests) finish_scene(path, request.scene, context);
  return requests;
}

RenderRequest load_pov_text(const std::string& text, ReadContext& context, const pov::InsertHandler& inserts) {
  constexpr const char* name = "text";
  RenderRequest request{.scene = read_pov_text(text, name, context, inserts)};
  finish_scene(name, request.scene, context);
  return request;
}

void check_changes(const SceneChanges& changes, const Scene& scene, const Diagnostics& diagnostics) {
  if (changes.aperture > 0.0F && !changes.focus && !changes.auto_focus && scene.settings.camera.blur_samples == 0)
    diagnostics.warn({}, "--aperture without --focus, in a scene that has no focal blur of its own");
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
