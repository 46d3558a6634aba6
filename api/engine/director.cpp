#include "api/engine/director.h"

#include <algorithm>

#include "api/engine/look.h"
#include "core/camera/camera_ray.h"
#include "io/flatten/scene_space.h"

namespace wfrt {
namespace {

constexpr int default_blur_samples = 64;

Support support_of(const Subject& subject, const View& view) {
  return [&subject, spinning = view.turn.has_value()](Vec3d direction) { return subject.support(direction, spinning); };
}

void open_lens(Camera& camera, float lens_radius) {
  if (camera.blur_samples == 0) camera.blur_variance = 0;  // the scene has no say in when blur has converged
  camera.lens_radius = lens_radius;
  camera.blur_samples = lens_radius > 0 ? max(camera.blur_samples, default_blur_samples) : 0;
}

// The radius of a lens that blurs the subject's far side visibly, but leaves it easy to make out.
float lens_radius_for(const Camera& camera, const Subject& subject) {
  constexpr double blur = 0.008;  // as a share of the picture's height
  const double focus = camera.focus_distance, depth = min(subject.radius(), focus);
  return static_cast<float>(blur * picture_height_at(camera, focus) * (focus + depth) / depth);
}

}  // namespace

const Subject& Director::subject() { return subject_ ? *subject_ : subject_.emplace(scene_); }

RenderOptions Director::direct(const SceneChanges& changes, RenderOptions options) {
  Settings& settings = options.settings.emplace(scene_.settings);
  settings.max_trace_level = changes.depth.value_or(settings.max_trace_level);
  settings.look.metered = changes.gi && !settings.radiosity.enabled;
  settings.radiosity.enabled = settings.radiosity.enabled || changes.gi;
  // Where levels go to the file as they are, shadows need more light to look the same.
  if (settings.staging.studio && !settings.output.srgb) settings.ambient_light *= 1.45F;
  if (changes.background) options.alpha = changes.background->transparent;
  if ((settings.staging.studio || changes.outline) && !options.anti_aliasing && options.samples == 1)
    options.anti_aliasing = {.threshold = 0.15F, .jitter = 0};

  settings.camera = camera_for(changes, static_cast<double>(options.width) / options.height);
  set_lights(changes, settings.camera);
  set_look(changes, settings, options.alpha);
  if (changes.outline) settings.look.outline_width = max(1.0F / 420, 1.1F / static_cast<float>(options.height));
  if (changes.view.turn) turn(*changes.view.turn, settings);
  options.lights = span_of(lights_);
  set_lens(changes, options);
  return options;
}

Camera Director::camera_for(const SceneChanges& changes, double aspect) {
  const View& view = changes.view;
  const bool framed = scene_.settings.staging.framed && !changes.camera;
  if (framed && !studio_camera_) studio_camera_ = studio_camera(scene_, subject());
  Camera camera = framed           ? *studio_camera_
                  : changes.camera ? to_scene_space(*changes.camera, scene_.settings)
                                   : scene_.settings.camera;
  const auto extent = [&] {
    const Support own = support_of(subject(), view);
    return changes.floor ? support_with_floor(own, floor_normal(subject(), camera)) : own;
  };

  if (framed) fit(camera, subject(), extent(), aspect);
  if (view.azimuth != 0 || view.elevation != 0) {
    orbit(camera, subject(), view.azimuth, view.elevation);
    if (framed) back_off(camera, subject(), extent());
  }
  if (view.fit) fit(camera, subject(), extent(), aspect);
  if (view.zoom != 1) zoom(camera, view.zoom);
  if (view.pan_x != 0 || view.pan_y != 0) pan(camera, subject(), view.pan_x, view.pan_y);
  return camera;
}

void Director::set_lights(const SceneChanges& changes, const Camera& camera) {
  lights_.assign(scene_.lights.begin(), scene_.lights.end());
  if (lights_.empty() && scene_.settings.staging.studio) {
    lights_ = studio_lights(subject(), camera);
    if (changes.soft_shadows) lights_.front().area = {};
  }
  for (Light& light : lights_) {
    if (changes.auto_soft_shadows) soften_for(light, subject(), scene_.view());
    if (changes.soft_shadows > 0.0F) soften_to_cube(light, in_scene(*changes.soft_shadows));
  }
}

void Director::set_look(const SceneChanges& changes, Settings& settings, bool alpha) {
  const View& view = changes.view;
  if (changes.background || changes.floor || view.azimuth != 0 || view.elevation != 0 || view.turn || view.fit)
    replace_backdrop(settings, scene_);
  if (changes.background) set_background(settings, *changes.background);

  Look& look = settings.look;
  if (changes.ao.value_or(settings.staging.studio && !changes.gi)) {
    // Within a wide scene, the reach follows what the scene's own camera has before it.
    constexpr double share_of_size = 0.4;
    const double distance = length(subject().centre() - scene_.settings.camera.location);
    look.occlusion_reach = static_cast<float>(share_of_size * clamp(settings.staging.framed ? infinity : distance,
                                                                    subject().radius() / 4, subject().radius()));
  }
  if (changes.floor) {
    look.floor = floor_under(subject(), support_of(subject(), view), floor_normal(subject(), settings.camera), lights_);
    if (!alpha && (look.plain_background || scene_.sky_pigments.empty())) look.floor.glow = floor_glow(settings);
  }
}

void Director::set_lens(const SceneChanges& changes, RenderOptions& options) {
  Camera& camera = options.settings->camera;
  if (changes.focus) camera.focus_distance = in_scene(*changes.focus);
  if (changes.auto_focus) {
    // The middle distance of what is seen about the picture's centre.
    std::vector<double> distances;
    for (const double x : {0.42, 0.5, 0.58})
      for (const double y : {0.42, 0.5, 0.58})
        if (const auto distance = distance_at(options, x, y)) distances.push_back(*distance * scene_.settings.scale);
    std::sort(distances.begin(), distances.end());
    const double focus = distances.empty() ? depth_of(camera, subject().centre()) : distances[distances.size() / 2];
    if (focus > 0) camera.focus_distance = static_cast<float>(focus);
  }
  if (changes.aperture)
    open_lens(camera, in_scene(*changes.aperture) / 4);
  else if (changes.auto_focus && !camera.blurred())
    open_lens(camera, lens_radius_for(camera, subject()));
}

void Director::turn(double degrees, Settings& settings) {
  const Affine3d motion = turn_about(subject(), settings.camera, degrees);
  const Affine3f rounded = narrow(motion);
  move(settings.camera, motion);
  for (Light& light : lights_) {
    light.position = motion.point(light.position);
    for (Vec3f* vector : {&light.axis, &light.area.axis_a, &light.area.axis_b, &light.area.axis_c})
      *vector = rounded.vector(*vector);
  }
  Floor& floor = settings.look.floor;
  floor.centre = rounded.point(floor.centre);
  floor.normal = rounded.vector(floor.normal);
  floor.to_light = rounded.vector(floor.to_light);
}

std::optional<double> Director::distance_at(const RenderOptions& directed, double x, double y) const {
  const SceneView scene = as_asked(scene_.view(), directed);
  if (scene.settings.camera.projection == Projection::mesh) return std::nullopt;
  const CameraRay ray = camera_ray(scene, {static_cast<float>(x - 0.5), static_cast<float>(0.5 - y)}, {}, true);
  if (!is_nonzero(ray.direction)) return std::nullopt;
  const Vec3d origin = widen(ray.origin), direction = normalize(widen(ray.direction));
  const double distance = distance_to_surface(scene, origin, direction);
  if (distance == infinity) return std::nullopt;
  const Camera& camera = scene.settings.camera;
  return (camera.flat() ? depth_of(camera, origin + direction * distance) : distance) / scene.settings.scale;
}

}  // namespace wfrt
