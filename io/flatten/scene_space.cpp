#include "io/flatten/scene_space.h"

#include <algorithm>

namespace wfrt {
namespace {

Camera with_lengths_scaled(Camera camera, double scale) {
  const auto factor = static_cast<float>(scale);
  camera.lens_radius *= factor;
  camera.focus_distance *= factor;
  if (camera.projection == Projection::orthographic) {
    camera.right *= factor;
    camera.up *= factor;
  }
  return camera;
}

}  // namespace

Affine3d to_scene_space(const Settings& settings) {
  return scaling(Vec3d::all(settings.scale)).then(translation(-settings.origin));
}

Camera to_scene_space(Camera camera, const Settings& settings) {
  camera.location = to_scene_space(camera.location, settings);
  return with_lengths_scaled(camera, settings.scale);
}

Camera to_file_space(Camera camera, const Settings& settings) {
  camera.location = settings.in_file(camera.location);
  return with_lengths_scaled(camera, 1 / settings.scale);
}

double studio_scale(std::vector<double> distances) {
  constexpr double least = 0.25, most = 1e4, roomy = 16;
  constexpr double widest_range = 1e8;  // no scale serves both ends of more, so the farthest are outliers
  if (distances.empty()) return 1;
  std::ranges::sort(distances);
  const double usual = distances[distances.size() / 2], farthest = distances.back();
  const double size = usual > 0 && farthest > widest_range * usual ? usual : max(usual, farthest / 100);
  if (!std::isnormal(size) || (size >= least && size <= most)) return 1;
  return std::exp2(std::floor(std::log2((size < least ? roomy : most) / size)));
}

void scale_lengths(Scene& scene) {
  Settings& settings = scene.settings;
  if (settings.scale == 1) return;
  const auto factor = static_cast<float>(settings.scale);
  const auto magnify = [factor](auto&... lengths) { ((lengths *= factor), ...); };
  for (Light& light : scene.lights) {
    magnify(light.fade_distance);
    if (light.beam == Beam::cylinder) magnify(light.radius, light.falloff);
  }
  for (Interior& interior : scene.interiors) magnify(interior.fade_distance);
  for (Medium& medium : scene.media) {
    for (Rgb* coefficient : {&medium.emission, &medium.scattering, &medium.extinction}) *coefficient *= 1 / factor;
  }
  for (Fog& fog : scene.fogs) {
    magnify(fog.distance, fog.altitude, fog.offset);
    fog.turbulence_scale *= 1 / factor;
  }
  for (Rainbow& rainbow : scene.rainbows) magnify(rainbow.distance);
  magnify(settings.photons.spacing, settings.photons.surface_radius, settings.photons.medium_radius);
  settings.subsurface.mm_per_unit /= factor;
}

}  // namespace wfrt
