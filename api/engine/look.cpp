#include "api/engine/look.h"

namespace wfrt {
namespace {

bool is_hard(const Light& light) { return light.area.points() == 1 && !light.shadowless; }

LightArea round_area(double diameter) {
  constexpr int points_across = 9;
  const auto size = static_cast<float>(diameter);
  return {.axis_a = {size, 0, 0},
          .axis_b = {0, size, 0},
          .count_a = points_across,
          .count_b = points_across,
          .adaptive = 0,
          .circular = true,
          .orient = true};
}

constexpr double soft_angle = 0.2;  // a soft light's diameter over its distance

// The colour that a picture's file shows as this one.
Rgb working_colour(Rgb srgb, const OutputCurve& curve) {
  if (!curve.srgb) return srgb;
  const auto convert = [&](float level) { return std::pow(srgb_to_linear(level), 1 / curve.gamma); };
  return {convert(srgb.x), convert(srgb.y), convert(srgb.z)};
}

// From the subject to the light that is brightest and above the floor; straight up if there is none.
Vec3d to_main_light(const Subject& subject, Vec3d normal, const std::vector<Light>& lights) {
  Vec3d main = normal;
  float brightest = 0;
  for (const Light& light : lights) {
    const Vec3d way = light.parallel ? -widen(light.axis) : normalize(light.position - subject.centre());
    if (light.shadowless || !(dot(way, normal) > 0) || luminance(light.colour) <= brightest) continue;
    brightest = luminance(light.colour);
    main = way;
  }
  return main;
}

}  // namespace

std::vector<Light> studio_lights(const Subject& subject, const Camera& camera) {
  const CameraAxes axes(camera);
  const double distance = 10 * subject.radius();
  const auto at = [&](double right, double up, double back) {
    return subject.centre() + normalize(axes.right * right + axes.up * up - axes.forward * back) * distance;
  };
  return {{.position = at(-0.5, 0.7, 1), .colour = {0.66F, 0.65F, 0.63F}, .area = round_area(soft_angle * distance)},
          {.position = at(0.7, -0.1, 1), .colour = {0.25F, 0.26F, 0.28F}, .shadowless = true},
          {.position = at(1, 0.7, -0.5), .colour = {0.2F, 0.21F, 0.24F}, .shadowless = true}};
}

void soften_to_cube(Light& light, float side) {
  constexpr int points_along = 4;
  if (!is_hard(light) || light.parallel) return;
  light.area = {.axis_a = {side, 0, 0},
                .axis_b = {0, side, 0},
                .axis_c = {0, 0, side},
                .count_a = points_along,
                .count_b = points_along,
                .count_c = points_along,
                .illumination = true};
}

void soften_for(Light& light, const Subject& subject, const SceneView& scene) {
  if (!is_hard(light)) return;
  const double distance = length(light.position - subject.centre());
  double diameter = soft_angle * (light.parallel ? light.target_distance : max(distance, subject.radius()));
  // A lamp must not reach through the ceiling or the wall beside it.
  if (!light.parallel && (distance < subject.radius() + diameter || !scene.geometry.planes.empty())) {
    for (const Vec3d axis : {Vec3d{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}})
      diameter = min(diameter, 1.5 * distance_to_surface(scene, light.position, axis));
  }
  light.area = round_area(diameter);
}

void replace_backdrop(Settings& settings, const Scene& scene) {
  const Camera& camera = scene.settings.camera;
  const Vec3d forward = normalize(widen(camera.direction));
  for (Index i = 0; i < scene.geometry.planes.size(); ++i) {
    const Plane& plane = scene.geometry.planes[i];
    const Texture& texture = scene.texturing.textures[scene.materials[plane.material].texture];
    if (!texture.plain() || texture.translucent) continue;
    const Finish& finish = scene.texturing.finishes[texture.finish];
    const double facing = dot(plane.normal, forward);
    if (finish.diffuse != 0 || finish.reflects() || std::abs(facing) < 1 - 1e-6 ||
        (plane.distance - dot(plane.normal, camera.location)) * facing <= 0)
      continue;
    settings.look.hidden_plane = i;
    settings.look.plain_background = true;
    settings.sky.background = {texture.colour.colour * (finish.ambient * settings.ambient_light + finish.emission)};
  }
}

void set_background(Settings& settings, const Background& background) {
  Rgbft& colour = settings.sky.background;
  colour = background.transparent ? Rgbft{.colour = colour.colour, .transmit = 1}
                                  : Rgbft{working_colour(background.srgb, settings.output)};
  settings.look.plain_background = true;
}

Vec3d floor_normal(const Subject& subject, const Camera& camera) {
  const double least_elevation = radians(12.0), from_below = radians(-5.0);
  const Vec3d vertical = subject.vertical(), back = -CameraAxes(camera).forward;
  const double elevation = std::asin(clamp(dot(back, vertical), -1.0, 1.0));
  if (elevation >= least_elevation || elevation < from_below) return vertical;
  const Vec3d level_back = normalize(back - vertical * dot(back, vertical));
  return vertical * std::cos(least_elevation - elevation) + level_back * std::sin(least_elevation - elevation);
}

Support support_with_floor(const Support& support, Vec3d normal) {
  return [support, normal, drop = support(-normal)](Vec3d direction) {
    const double upward = dot(direction, normal);
    return max(support(direction), support(direction - normal * upward) - drop * upward);
  };
}

Floor floor_under(const Subject& subject, const Support& support, Vec3d normal, const std::vector<Light>& lights) {
  // The light is raised, since a long shadow would leave the picture.
  const Vec3d to_light = normalize(to_main_light(subject, normal, lights) + normal);
  return {.radius = static_cast<float>(2.5 * subject.radius()),
          .centre = narrow(subject.centre() - normal * (support(-normal) + 1e-3 * subject.radius())),
          .normal = narrow(normal),
          .to_light = narrow(to_light)};
}

Rgb floor_glow(const Settings& settings) {
  constexpr float least_level = 0.3F;
  const float least = working_colour(Rgb::all(least_level), settings.output).x;
  return Rgb::all(max(least - luminance(settings.sky.background.colour), 0.0F));
}

}  // namespace wfrt
