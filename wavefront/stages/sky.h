// The light that a ray picks up from no surface.
#pragma once

#include "core/air.h"
#include "wavefront/wave.h"

namespace wfrt {

// Adds the glow of fog and rainbows, and dims the ray's path by them.
WFRT_HD WFRT_APART inline void pass_air(const SceneView& scene, const Wave& wave, Slot slot) {
  if (wave.rays.response_at(slot).gatherings > 0 && !scene.settings.radiosity.use_fog) return;
  if (!wave.rays.interiors_at(slot).all_hollow(scene)) return;
  const Ray ray = wave.rays.rays[slot];
  const float distance = wave.hits[slot].found() ? wave.hits[slot].t : 2e10F;
  Path path = wave.rays.paths[slot];
  Haze haze = fog_along(scene, ray, distance);
  if (!scene.rainbows.empty()) {
    const Haze bows = rainbows_along(scene, ray, distance, path.seed);
    haze = {haze.glow + haze.passed * bows.glow, haze.passed * bows.passed};
  }
  wave.add_radiance(slot, path.weight * haze.glow);
  path.weight *= haze.passed;
  path.alpha *= grey(haze.passed);
  wave.rays.paths.store(slot, path);
}

template <Form form, class Lanes>
WFRT_HD void reach_sky(const SceneView& scene, const Wave& wave, bool alpha, const Lanes& lanes) {
  const auto sees_through = [&](Slot slot) { return alpha & (wave.rays.rays[slot].kind == direct_ray); };
  lanes.by(
      [&](Slot slot) { return mask_of(sees_through(slot)); },
      [&](std::uint32_t see_through, const Lanes& same) {
        const SkyColour plain = plain_background(scene.settings, alpha, see_through != 0);
        Each<SkyColour, Lanes> skies;
        same.together([&](Slot slot) { skies.store(slot, plain); });
        if (form == Form::full && !scene.sky_pigments.empty()) {
          same.in_turn([&](Slot slot) {
            skies.store(slot, sky_colour(scene, wave.rays.rays[slot].direction, alpha, see_through != 0));
          });
        }
        same.together([&](auto slot) { wave.add_radiance(slot, wave.rays.paths[slot].weight * skies[slot].colour); });
        if (see_through == 0) return;
        same.in_turn([&](Slot slot) {
          Path path = wave.rays.paths[slot];
          wave.film.add_transparency(path.cell, path.alpha * skies[slot].transparency);
        });
      });
}

}  // namespace wfrt
