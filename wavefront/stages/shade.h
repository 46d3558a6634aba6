#pragma once

#include "core/air.h"
#include "wavefront/stages/hit_shader.h"

namespace wfrt {

// Reads rays and hits. Adds sky, fog and unlit surfaces to the film; queues lit points, their layers, bounces and
// gatherings. The lean form knows only plain textures on triangles, spheres, rods and planes.
template <Form form>
struct Shade {
  static constexpr const char* name = "shade";
  static constexpr StageKind kind = StageKind::shade;
  static constexpr bool wide = false;

  Wave wave;
  Features features;

  WFRT_HD void operator()(const SceneView& scene, Slot slot) const {
    Arrival arrival{wave.rays.rays[slot], wave.rays.paths[slot], slot.index()};
    if (arrival.path.cell == no_index) return;
    const Hit hit = wave.hits[slot];
    arrival.distance = hit.found() ? hit.t : 2e10F;
    if constexpr (form == Form::full) {
      arrival.response = wave.rays.response_at(slot);
      if (features.fog) pass_air(scene, arrival);
    }
    if (!hit.found()) return miss(scene, arrival);

    if constexpr (form == Form::lean) {
      const Surface surface = simple_surface(scene, arrival.ray, hit);
      const Skin& skin = scene.skins[surface.skin];
      const Texture& texture = scene.texturing.textures[skin.texture];
      HitShader<form> shader(scene, wave, features, arrival, surface, skin);
      const LayerSample layer{texture.colour, shader.facing_normal(), texture.finish, 1, true};
      shader.shade(&layer, 1);
    } else {
      SurfaceDetail surface;
      find_surface(scene, arrival.ray, hit, surface);
      LayerSamples layers;
      const int count = sample_surface(scene, surface, arrival.ray.direction, features.bumps, layers.items);
      HitShader<form>(scene, wave, features, arrival, surface, surface.worn).shade(layers.items, count);
    }
  }

 private:
  WFRT_HD void miss(const SceneView& scene, const Arrival& arrival) const {
    const bool see_through = features.alpha && arrival.ray.kind == direct_ray;
    const SkyColour sky = form == Form::lean ? plain_background(scene.settings, features.alpha, see_through)
                                             : sky_colour(scene, arrival.ray.direction, features.alpha, see_through);
    if (!(sky.colour == Rgb{}))
      wave.contribute(scene, arrival.path.cell, arrival.path.weight * sky.colour, arrival.response);
    if (see_through) wave.film.add_transparency(arrival.path.cell, arrival.path.alpha * sky.transparency);
  }

  WFRT_HD void pass_air(const SceneView& scene, Arrival& arrival) const {
    if (arrival.response.gatherings > 0 && !scene.settings.radiosity.use_fog) return;
    if (!wave.rays.interiors_at(arrival.index).all_hollow(scene)) return;
    Haze haze = fog_along(scene, arrival.ray, arrival.distance);
    if (!scene.rainbows.empty()) {
      const Haze bows = rainbows_along(scene, arrival.ray, arrival.distance, arrival.path.seed);
      haze = {haze.glow + haze.passed * bows.glow, haze.passed * bows.passed};
    }
    wave.contribute(scene, arrival.path.cell, arrival.path.weight * haze.glow, arrival.response);
    arrival.path.weight *= haze.passed;
    arrival.path.alpha *= grey(haze.passed);
  }
};

}  // namespace wfrt
