#pragma once

#include "core/air.h"
#include "wavefront/stages/hit_shader.h"
#include "wavefront/stages/quick_shader.h"

namespace wfrt {

// Reads rays and hits. Adds sky, fog and unlit surfaces to the film; queues lit points, their layers, bounces and
// gatherings. The lean form knows only plain textures on triangles, spheres, rods and planes.
//
// The stage is grouped: `shade` takes all the lanes of a block that hit one primitive, so that the CPU can look at the
// primitive once and then work on the lanes as SIMD.
template <Form form>
struct Shade {
  static constexpr const char* name = "shade";
  static constexpr StageKind kind = StageKind::shade;
  static constexpr bool wide = false;

  Wave wave;
  Features features;

  WFRT_HD void operator()(const SceneView& scene, Slot slot) const { shade(scene, group_of(slot), OneLane{slot}); }

  // Hits within instances are not quick, and share the group of one instance.
  WFRT_HD PrimitiveId group_of(Slot slot) const {
    Hit hit = wave.hits[slot];
    return hit.instance == no_index ? hit.primitive : primitive_id(PrimitiveKind::instance, 0);
  }

  template <class Lanes>
  WFRT_HD void shade(const SceneView& scene, PrimitiveId group, const Lanes& lanes) const {
    if (group == no_index && !features.fog && !wave.rays.responses && scene.sky_pigments.empty())
      return miss_plainly(scene, lanes);
    if (group != no_index && features.quick_surfaces && QuickShader(wave, features).try_shade(scene, group, lanes))
      return;
    lanes.apart(*this, scene);
  }

  // Serves every hit and miss.
  WFRT_HD void shade_alone(const SceneView& scene, Slot slot) const {
    wave.set_unlit(slot);
    Path path = wave.rays.paths[slot];
    if (path.cell == no_index) return;
    Hit hit = wave.hits[slot];
    Arrival arrival{wave.rays.rays[slot], path, slot.index(), hit.found() ? hit.t : 2e10F,
                    form == Form::full ? wave.rays.response_at(slot) : Response{}};
    if (form == Form::full && features.fog) pass_air(scene, arrival);
    if (!hit.found()) return miss(scene, arrival);

    if constexpr (form == Form::lean) {
      Surface surface = simple_surface(scene, arrival.ray, hit);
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
  template <class Lanes>
  WFRT_HD void miss_plainly(const SceneView& scene, const Lanes& lanes) const {
    const SkyColour direct = plain_background(scene.settings, features.alpha, features.alpha);
    const Rgb reflected = plain_background(scene.settings, features.alpha, false).colour;
    lanes.together([&](auto slot) { wave.set_unlit(slot); });
    if (direct.colour == Rgb{} && reflected == Rgb{} && direct.transparency == 0) return;
    lanes.in_turn([&](Slot slot) {
      Path path = wave.rays.paths[slot];
      if (path.cell == no_index) return;
      const bool is_direct = wave.rays.rays[slot].kind == direct_ray;
      wave.film.add(path.cell, path.weight * select(is_direct, direct.colour, reflected));
      if (is_direct && direct.transparency != 0)
        wave.film.add_transparency(path.cell, path.alpha * direct.transparency);
    });
  }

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
