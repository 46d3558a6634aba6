// Fog and rainbows along a ray, and the sky at its end.
#pragma once

#include "core/math/sampling.h"
#include "core/scene/scene.h"

namespace wfrt::inline WFRT_TARGET {

// What a ray brings to the film.
struct Radiance {
  Float3 colour;
  Float transparency = 0;
};

// `see_through` is for direct rays in a picture with alpha.
WFRT_INLINE Radiance plain_background(const Settings& settings, bool with_alpha, bool see_through) {
  const Rgbft& background = settings.sky.background;
  if (settings.before_3_7) return see_through ? Radiance{{}, 1} : Radiance{background.colour};
  if (!see_through) return {background.colour * (with_alpha ? 1 : 1 - background.transmit)};
  return {background.colour * (1 - background.filter - background.transmit),
          min(1.0F, abs(luminance(background.transmittance())))};
}

// The sky's pigments over the background.
WFRT_HD_NOINLINE Radiance sky_colour(const SceneView& scene, const Float3& direction, bool with_alpha, bool see_through,
                                     Mask active);

// For fog and the atmosphere, as in POV-Ray.
inline constexpr float length_of_miss = 2e10F;

// The colour c at the end of a segment of a ray arrives as emitted + transmittance * c.
struct MediumSegment {
  Float3 emitted;
  Float3 transmittance = white();

  WFRT_INLINE MediumSegment before(const MediumSegment& farther) const {
    return {emitted + transmittance * farther.emitted, transmittance * farther.transmittance};
  }
};

WFRT_HD_NOINLINE MediumSegment fog_along(const SceneView& scene, const Float3& origin, const Float3& direction,
                                         Float distance, Mask active);
WFRT_HD_NOINLINE MediumSegment rainbows_along(const SceneView& scene, const Float3& direction, Float distance,
                                              UInt seed, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
