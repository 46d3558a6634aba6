#include "core/shading/sky_and_fog.h"

#include "core/texture/pigment.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// The mean density of ground fog over a climb from a height, in units of its altitude above its offset. The density is
// 1 below 0, and 1 / (1 + y^2) above.
WFRT_HD Float ground_fog_density(Float from, Float climb) {
  const Float to = from + climb, start = max(from, 0.0F), end = max(to, 0.0F);
  const Float above = select(from > 0 && to > 0, climb, end - start),
              below = select(from < 0 && to < 0, climb, min(to, 0.0F) - min(from, 0.0F));
  // This is atan(end) - atan(start), without its cancellation.
  const Float integral = below + atan(above / (1 + start * end));
  return select(abs(climb) < 1e-6F, 1 / (1 + start * start), integral / climb);
}

// How deep into a rainbow's fading ends the direction is, from 0 to 1; more beyond them.
WFRT_HD Float rainbow_end_fade(const Rainbow& rainbow, const Float3& direction) {
  const Float turn = abs(atan2(dot(direction, rainbow.right), dot(direction, rainbow.up)));
  const Float fade = select(turn > rainbow.falloff_angle,
                            (turn - rainbow.falloff_angle) / (rainbow.arc_angle - rainbow.falloff_angle), 0.0F);
  return select(turn > rainbow.arc_angle, 2.0F, fade);
}

}  // namespace

WFRT_HD_NOINLINE Radiance sky_colour(const SceneView& scene, const Float3& direction, bool with_alpha, bool see_through,
                                     Mask active) {
  const Settings& settings = scene.settings;
  const Radiance behind = plain_background(settings, with_alpha, see_through);
  if (settings.before_3_7 && see_through) return behind;
  const Double3 point = settings.sky.to_pigments.point(widen(direction));
  Float3 colour, passed = white();
  RgbftLanes product{white(), 1, 1};  // before 3.7 each channel is multiplied on its own
  Float showing = 1;
  for (const Index pigment : scene.sky_pigments) {
    const RgbftLanes layer = pigment_at(scene, pigment, point, nullptr, active);
    colour +=
        (settings.before_3_7 ? Float3::all(showing) : passed) * layer.colour * (1 - layer.filter - layer.transmit);
    product = {product.colour * layer.colour, product.filter * layer.filter, product.transmit * layer.transmit};
    showing = abs(product.filter) + abs(product.transmit);
    passed = settings.before_3_7 ? product.transmittance() : passed * layer.transmittance();
  }
  return {colour * settings.sky.emission + passed * behind.colour,
          see_through ? min(abs(luminance(passed * settings.sky.background.transmittance())), 1.0F) : 0};
}

WFRT_HD_NOINLINE MediumSegment fog_along(const SceneView& scene, const Float3& origin, const Float3& direction,
                                         Float distance, Mask active) {
  constexpr float opaque_depth = 20;
  const Double3 start = widen(origin) + scene.settings.origin;
  MediumSegment segment;
  for (const Fog& fog : scene.fogs) {
    if (fog.distance == 0) continue;
    Float depth = distance / fog.distance;
    if (const Mask thin = active && depth < opaque_depth; is_nonzero(fog.turbulence_scale) && any(thin)) {
      const Double3 middle = (start + widen(direction * (distance * 0.5F))) * widen(fog.turbulence_scale);
      const Float swirl = fog.turbulence_depth * turbulence_at(scene, fog.turbulence, middle, 0, thin);
      depth = select(thin, depth * (1 - fast_exp(-depth) * min(swirl, 1.0F)), depth);
    }
    if (fog.ground) {
      const Float height = Float(dot(start, widen(fog.up)) - fog.offset) / fog.altitude;
      depth *= ground_fog_density(height, dot(direction, fog.up) * distance / fog.altitude);
    }
    const Float clear = max(Float(fog.colour.transmit), fast_exp(-depth));
    segment.emitted += fog.colour.colour * (1 - clear);
    segment.transmittance *= mix(white(), fog.colour.colour, fog.colour.filter) * clear;
  }
  return segment;
}

WFRT_HD_NOINLINE MediumSegment rainbows_along(const SceneView& scene, const Float3& direction, Float distance,
                                              UInt seed, Mask active) {
  MediumSegment segment;
  for (const Rainbow& rainbow : scene.rainbows) {
    seed = hash_combine(seed, 0);
    const Float cosine = dot(direction, rainbow.direction);
    const Float band =
        (acos(min(cosine, 1.0F)) - rainbow.angle) / rainbow.width + 0.5F + rainbow.jitter * (2 * unit_float(seed) - 1);
    Mask lanes = active && cosine >= 0 && band >= 0 && band <= 1;
    if (none(lanes)) continue;
    const Float fade = rainbow_end_fade(rainbow, direction);
    lanes &= fade <= 1;
    const RgbftLanes colour = pigment_at(scene, rainbow.pigment, {min(band, 0.999999F), 0, 0}, nullptr, lanes);
    const Float clear =
        max(fast_exp(-distance / rainbow.distance), mix(colour.transmit, 1.0F, smooth_step(0, 1, fade)));
    assign_where(lanes, segment,
                 {segment.emitted + colour.colour * (1 - clear),
                  segment.transmittance * mix(white(), colour.colour, colour.filter * (1 - clear)) * clear});
  }
  return segment;
}

}  // namespace wfrt::inline WFRT_TARGET
