#include "api/settings.h"

#include "api/arguments.h"
#include "api/engine/names.h"
#include "io/flatten/scene_space.h"
#include "io/model/camera.h"

namespace wfrt::api {
namespace {

// The scene's camera, moved to the view.
wfrt::Camera moved_camera(const Camera& view, const Settings& settings, PictureSize size) {
  const Arguments arguments("RenderSettings::camera.");
  arguments.check_view(view.location, view.look_at, view.angle);
  arguments.check_direction("sky", view.sky);
  const Vec3d forward = normalize(to_vec3(view.look_at) - to_vec3(view.location)), sky = normalize(to_vec3(view.sky));

  wfrt::Camera camera = to_file_space(settings.camera, settings);
  const double hand = !settings.staging.studio && dot(cross(camera.up, camera.direction), camera.right) > 0 ? 1 : -1;
  CameraModel model{.location = to_vec3(view.location),
                    .right = {hand * size.width / size.height, 0, 0},
                    .sky = sky,
                    .look_at = to_vec3(view.look_at),
                    .angle = view.angle};
  // A view along the sky keeps x to the right, which cannot be where the view is along x too.
  if (length(cross(sky, forward)) < shortest_length && std::abs(forward.x) > shortest_length)
    arguments.fail("sky", "a direction other than that of the view", written(view.sky));
  model.zoom();
  model.aim(false);
  if (view.orthographic) model.widen_to_look_at();
  camera.projection = view.orthographic ? Projection::orthographic : Projection::perspective;
  camera.location = model.location;
  camera.direction = narrow(model.direction);
  camera.right = narrow(model.right);
  camera.up = narrow(model.up);
  return camera;
}

View checked_view(const Arguments& arguments, const RenderSettings& settings) {
  return {.azimuth = arguments.checked({"orbit", 0}, settings.orbit[0], orbit_limits),
          .elevation = arguments.checked({"orbit", 1}, settings.orbit[1], orbit_limits),
          .fit = settings.fit,
          .zoom = arguments.checked("zoom", settings.zoom, zoom_limits),
          .pan_x = arguments.checked({"pan", 0}, settings.pan[0], pan_limits),
          .pan_y = arguments.checked({"pan", 1}, settings.pan[1], pan_limits),
          .turn = arguments.checked("turn", settings.turn, orbit_limits)};
}

SceneChanges checked_look(const Arguments& arguments, const RenderSettings& settings, SceneChanges changes) {
  if (settings.depth) changes.depth = arguments.checked("depth", settings.depth, depth_limits);
  if (settings.soft_shadows)
    changes.soft_shadows = arguments.checked("soft_shadows", settings.soft_shadows, non_negative);
  if (settings.aperture) changes.aperture = arguments.checked("aperture", settings.aperture, non_negative);
  if (settings.focus) changes.focus = arguments.checked("focus", settings.focus, above_zero);
  changes.auto_soft_shadows = settings.auto_soft_shadows;
  changes.auto_focus = settings.auto_focus;
  changes.gi = changes.gi || settings.gi;
  changes.ao = settings.ao;
  changes.floor = settings.floor;
  changes.outline = settings.outline;
  changes.background = arguments.chosen("background", settings.background, parse_background);
  return changes;
}

}  // namespace

CheckedSettings checked_settings(const RenderSettings& settings, const wfrt::Scene& scene, PictureSize size,
                                 const SceneChanges& loaded_with) {
  const Arguments arguments("RenderSettings::");
  size = {arguments.checked("width", settings.width.value_or(size.width), picture_side_limits),
          arguments.checked("height", settings.height.value_or(size.height), picture_side_limits)};
  check_picture_size(size.width, size.height);
  RenderOptions options{.width = size.width,
                        .height = size.height,
                        .samples = arguments.checked("samples", settings.samples, samples_limits),
                        .alpha = settings.alpha,
                        .accel = arguments.chosen("accel", settings.accel, parse_accel),
                        .threads = arguments.checked("threads", settings.threads, Limits<int>{0, max_threads}),
                        .time_stages = settings.time_stages,
                        .cancel = settings.cancel};
  if (settings.aa)
    options.anti_aliasing = {.threshold = static_cast<float>(arguments.checked("aa", *settings.aa, non_negative))};

  SceneChanges changes = checked_look(arguments, settings, loaded_with);
  changes.view = checked_view(arguments, settings);
  if (settings.camera) changes.camera = moved_camera(*settings.camera, scene.settings, size);
  if (settings.aperture && settings.on_warning) check_changes(changes, scene, {.print = settings.on_warning});
  return {options, changes};
}

BackendKind checked_backend(const std::string& name) {
  return Arguments("").chosen("backend", name, parse_backend).value_or(BackendKind::automatic);
}

}  // namespace wfrt::api
