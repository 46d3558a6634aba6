#include "core/air.h"

namespace wfrt {
namespace {

// The mean density of ground fog between two heights, in units of its altitude above its offset.
WFRT_HD inline double ground_fog_density(double from, double to) {
  if (std::abs(to - from) < 1e-6) return from <= 0 ? 1 : 1 / (1 + from * from);
  const auto integral = [](double y) { return y <= 0 ? y : std::atan(y); };
  return (integral(to) - integral(from)) / (to - from);
}

// How deep into a rainbow's fading ends the direction is, from 0 to 1; more beyond them.
WFRT_HD inline float rainbow_end_fade(const Rainbow& rainbow, Vec3f direction) {
  const float turn = std::abs(std::atan2(dot(direction, rainbow.right), dot(direction, rainbow.up)));
  if (turn > rainbow.arc_angle) return 2;
  return turn > rainbow.falloff_angle ? (turn - rainbow.falloff_angle) / (rainbow.arc_angle - rainbow.falloff_angle)
                                      : 0;
}

}  // namespace

WFRT_OUTLINE SkyColour sky_colour(const SceneView& scene, Vec3f direction, bool with_alpha, bool see_through) {
  const Settings& settings = scene.settings;
  const SkyColour behind = plain_background(settings, with_alpha, see_through);
  if (scene.sky_pigments.empty() || (settings.before_3_7 && see_through)) return behind;
  const Vec3d point = settings.sky.to_pigments.point(widen(direction));
  Rgb colour, passed = white();
  Rgbft product{white(), 1, 1};  // before 3.7 each channel is multiplied on its own
  float showing = 1;
  for (const Index pigment : scene.sky_pigments) {
    const Rgbft layer = pigment_at(scene, pigment, point);
    colour += (settings.before_3_7 ? Rgb::all(showing) : passed) * layer.colour * (1 - layer.filter - layer.transmit);
    product = {product.colour * layer.colour, product.filter * layer.filter, product.transmit * layer.transmit};
    showing = std::abs(product.filter) + std::abs(product.transmit);
    passed = settings.before_3_7 ? product.passed() : passed * layer.passed();
  }
  const float transparency = see_through ? min(1.0F, std::abs(grey(passed * settings.sky.background.passed()))) : 0;
  return {colour * settings.sky.emission + passed * behind.colour, transparency};
}

WFRT_OUTLINE Haze fog_along(const SceneView& scene, const Ray& ray, float distance) {
  const Vec3d start = widen(ray.origin) + scene.settings.origin, direction = widen(ray.direction);
  Haze haze;
  for (const Fog& fog : scene.fogs) {
    if (fog.distance == 0) continue;
    double depth = distance / fog.distance;
    if (!(fog.turbulence_scale == Vec3f{}) && depth < 20) {
      const Vec3d middle = (start + direction * (distance / 2.0)) * widen(fog.turbulence_scale);
      depth *= 1 - std::exp(-depth) * min(1.0F, fog.turbulence_depth * turbulence_at(scene, fog.turbulence, middle));
    }
    if (fog.ground) {
      const double height = (dot(start, widen(fog.up)) - fog.offset) / fog.altitude;
      depth *= ground_fog_density(height, height + dot(direction, widen(fog.up)) * distance / fog.altitude);
    }
    const float clear = max(fog.colour.transmit, std::exp(static_cast<float>(-depth)));
    haze.glow += fog.colour.colour * (1 - clear);
    haze.passed *= mix(white(), fog.colour.colour, fog.colour.filter) * clear;
  }
  return haze;
}

WFRT_OUTLINE Haze rainbows_along(const SceneView& scene, const Ray& ray, float distance, Seed seed) {
  Haze haze;
  for (const Rainbow& rainbow : scene.rainbows) {
    seed = derive(seed, 0);
    const float cosine = dot(ray.direction, rainbow.direction);
    const float band = (std::acos(min(cosine, 1.0F)) - rainbow.angle) / rainbow.width + 0.5F +
                       rainbow.jitter * (2 * unit_float(seed) - 1);
    const float fade = rainbow_end_fade(rainbow, ray.direction);
    if (cosine < 0 || band < 0 || band > 1 || fade > 1) continue;
    const Rgbft colour = pigment_at(scene, rainbow.pigment, {min(band, 0.999999F), 0, 0});
    const float clear =
        max(std::exp(-distance / rainbow.distance), mix(colour.transmit, 1.0F, fade * fade * (3 - 2 * fade)));
    haze.glow += colour.colour * (1 - clear);
    haze.passed *= mix(white(), colour.colour, colour.filter * (1 - clear)) * clear;
  }
  return haze;
}

}  // namespace wfrt
