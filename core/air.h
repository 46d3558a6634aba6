// What a ray meets that is no surface: fog and rainbows along it, and the sky at its end.
#pragma once

#include "core/random.h"
#include "core/scene.h"

namespace wfrt {

struct SkyColour {
  Rgb colour;
  float transparency = 0;
};

// `see_through` is for direct rays in a picture with alpha.
WFRT_HD inline SkyColour plain_background(const Settings& settings, bool with_alpha, bool see_through) {
  const Rgbft& background = settings.sky.background;
  if (settings.before_3_7) return see_through ? SkyColour{{}, 1} : SkyColour{background.colour};
  if (!see_through) return {background.colour * (with_alpha ? 1 : 1 - background.transmit)};
  return {background.colour * (1 - background.filter - background.transmit),
          min(1.0F, std::abs(grey(background.passed())))};
}

// The sky's pigments over the background.
WFRT_OUTLINE SkyColour sky_colour(const SceneView& scene, Vec3f direction, bool with_alpha, bool see_through);

// The colour c at the end of a stretch arrives as glow + passed * c.
struct Haze {
  Rgb glow;
  Rgb passed = white();
};

WFRT_OUTLINE Haze fog_along(const SceneView& scene, const Ray& ray, float distance);
WFRT_OUTLINE Haze rainbows_along(const SceneView& scene, const Ray& ray, float distance, Seed seed);

}  // namespace wfrt
