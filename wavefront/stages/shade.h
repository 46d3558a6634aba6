#pragma once

#include "wavefront/stages/children.h"

namespace wfrt {

// Walks the layers of some hits from the top down. A hit has one stack of layers, or several where textures blend.
//
// Locals in the bodies of `together` are not const: GCC 12 keeps a large const one in memory, and the loop stays
// scalar.
template <Form form, class Lanes>
class LayerWalk {
 public:
  WFRT_HD LayerWalk(const SceneView& scene, const Wave& wave, const Features& features)
      : scene_(scene),
        wave_(wave),
        features_(features),
        bailout_(scene.settings.adc_bailout),
        last_level_(static_cast<std::uint32_t>(scene.settings.max_trace_level)) {}

  WFRT_HD void walk(const Lanes& hits) {
    if (gathers()) hits.together([&](Slot slot) { albedos_.store(slot, {}); });
    Lanes lanes = hits;
    for (Index n = 0; lanes; ++n) {
      samples_ = wave_.samples[n];
      start_stacks(n, lanes.where([&](Slot slot) { return samples_[slot].on_top != 0; }));
      lanes.by([&](Slot slot) { return samples_[slot].finish; },
               [&](Index finish, const Lanes& same) { shade_layer(n, scene_.texturing.finishes[finish], same); });
      const Lanes deeper = lanes.where([&](Slot slot) { return wave_.contacts[slot].layers > n + 1; });
      end_stacks(lanes.without(deeper.where([&](Slot slot) { return wave_.samples[n + 1][slot].on_top == 0; })));
      lanes = deeper;
    }
    if (gathers())
      hits.in_turn([&](Slot slot) { children(slot).gather(albedos_[slot], wave_.contacts[slot].normal, no_index); });
  }

 private:
  struct Stack {
    Rgb passed;  // by the layers so far
    Index top;
  };
  // How the current layer shows.
  struct Showing {
    Rgb reaching;
    float opacity;
    Rgb sheen;  // tints highlights and reflection
  };

  WFRT_HD bool gathers() const { return form == Form::full && features_.radiosity; }
  WFRT_HD Children<form> children(Slot slot) const { return {scene_, wave_, slot}; }
  WFRT_HD bool shows(Rgb passed) const { return std::abs(grey(passed)) > bailout_; }
  WFRT_HD bool may_bounce(Slot slot) const { return wave_.rays.paths[slot].level < last_level_; }

  WFRT_HD void start_stacks(Index n, const Lanes& lanes) {
    lanes.together([&](auto slot) {
      stacks_.store(slot, {white(), n});
      mirrors_.store(slot, {.normal = samples_[slot].normal});
    });
  }

  WFRT_HD void shade_layer(Index n, const Finish& finish, const Lanes& lanes) {
    const std::uint32_t tinted = mask_of((finish.flags & tinted_by_pigment) != 0);
    const std::uint32_t old = mask_of(scene_.settings.before_3_7);
    lanes.together([&](auto slot) {
      Rgbft pigment = samples_[slot].pigment;
      Stack stack = stacks_[slot];
      const float opacity = 1 - pigment.filter * blend(old, largest(pigment.colour), 1.0F) - pigment.transmit;
      stack.passed *= shows(stack.passed) ? 1.0F : 0.0F;
      showings_.store(Slot(slot), {stack.passed, opacity, blend(tinted, pigment.colour * opacity, white())});
      stack.passed *=
          blend(tinted & wave_.contacts[slot].behind, Rgb::all(pigment.filter + pigment.transmit), pigment.passed());
      stacks_.store(slot, stack);
    });
    light(n, finish, lanes);
    if (gathers()) gather(n, finish, lanes);
    if (finish.reflects()) reflect(finish, lanes);
  }

  // Adds the layer's own glow, and leaves the rest to the light stages.
  WFRT_HD void light(Index n, const Finish& finish, const Lanes& lanes) {
    const Settings& settings = scene_.settings;
    const Rgb glow =
        (gathers() && !settings.before_3_7 ? Rgb{} : finish.ambient * settings.ambient_light) + finish.emission;
    const Rgb highlight_tint = finish.highlight_tint;
    const std::uint32_t scatters = mask_of(finish.diffuse != 0 || finish.back_diffuse != 0);
    const std::uint32_t shines = mask_of(finish.phong > 0 || finish.specular > 0);
    const std::uint32_t lit_from_behind = mask_of(finish.back_diffuse != 0);
    const Queue<LitLayer> layers = wave_.layers[n];
    lanes.together([&](auto slot) {
      LayerSample layer = samples_[slot];
      Showing showing = showings_[slot];
      LitPoint point = wave_.points[slot];
      const Rgb weight = wave_.rays.paths[slot].weight * showing.reaching * layer.share;
      const Rgb tint = weight * layer.pigment.colour;
      wave_.add_radiance(slot, tint * glow * showing.opacity);

      const std::uint32_t lit =
          (scatters & mask_of(largest(abs(tint)) * showing.opacity != 0)) |
          (shines & mask_of((point.lights & LitPoint::gathered) == 0) & mask_of(largest(abs(weight)) != 0));
      layers.store(slot, {blend(lit, tint, Rgb{}), weight * showing.sheen * highlight_tint, showing.opacity, 0});
      const Vec3f facing = blend(lit_from_behind | wave_.contacts[slot].two_sided, Vec3f{}, layer.normal);
      const std::uint32_t agrees =
          mask_of((point.lights & LitPoint::unlit) != 0) | mask_of(largest(abs(point.facing - facing)) == 0);
      point.facing = blend(lit, blend(agrees, facing, Vec3f{}), point.facing);
      point.lights &= ~(lit & LitPoint::unlit);
      wave_.points.store(slot, point);
    });
    if (finish.irid == 0) return;
    lanes.in_turn([&](Slot slot) {
      LitLayer layer = layers[slot];
      layer.film = children(slot).film_thickness(finish);
      layers.store(slot, layer);
    });
  }

  WFRT_HD void gather(Index n, const Finish& finish, const Lanes& lanes) {
    lanes.in_turn([&](Slot slot) {
      LayerSample layer = samples_[slot];
      Showing showing = showings_[slot];
      const Rgb albedo =
          showing.reaching * layer.pigment.colour * (layer.share * showing.opacity * finish.gathered_diffuse);
      if (scene_.settings.radiosity.use_bumps && !(layer.normal == wave_.contacts[slot].normal))
        children(slot).gather(albedo, layer.normal, n);
      else
        albedos_.store(slot, albedos_[slot] + albedo);
    });
  }

  WFRT_HD void reflect(const Finish& finish, const Lanes& lanes) {
    Each<Reflectivity, Lanes> shares;
    if (finish.reflects_evenly()) {
      const Reflectivity share = reflectivity(finish, {}, 1, 1);
      lanes.together([&](Slot slot) { shares.store(slot, share); });
    } else {
      lanes.in_turn([&](Slot slot) { shares.store(slot, children(slot).reflection(finish, samples_[slot])); });
    }
    if ((finish.flags & conserve_energy) != 0) {
      lanes.together([&](auto slot) {
        Stack stack = stacks_[slot];
        stacks_.store(slot, {stack.passed * min(white(), white() - shares[slot].colour), stack.top});
      });
    }
    if (!features_.reflection) return;
    if (finish.irid != 0) {
      lanes.in_turn([&](Slot slot) {
        const Reflectivity share = shares[slot];
        shares.store(slot,
                     {share.colour * children(slot).film_colour(finish, samples_[slot].normal), share.importance});
      });
    }

    const float power = 1 / finish.reflection_exponent;
    const auto bounce_at = [&](Slot slot) {
      LayerSample layer = samples_[slot];
      Showing showing = showings_[slot];
      Reflectivity share = shares[slot];
      const float visible = min(1.0F, std::abs(grey(showing.reaching)));
      return Bounce{BounceKind::reflect,
                    layer.normal,
                    share.colour * showing.sheen * layer.share,
                    0,
                    wave_.rays.paths[slot].importance * visible * share.importance,
                    power};
    };
    const Lanes asking =
        lanes.where([&](Slot slot) { return may_bounce(slot) & worth_tracing(bounce_at(slot).importance, bailout_); });
    const Lanes joining = asking.where([&](Slot slot) {
      Bounce mirror = mirrors_[slot];
      mirror.bend = mirror.importance == 0 ? power : mirror.bend;
      return mirror.goes_as(bounce_at(slot));
    });
    joining.together([&](auto slot) { mirrors_.store(slot, bounce_at(slot).joined(mirrors_[slot])); });
    asking.without(joining).in_turn([&](Slot slot) { children(slot).ask(bounce_at(slot)); });
  }

  WFRT_HD void end_stacks(const Lanes& lanes) {
    if (!wave_.bounces) return;
    if (features_.transmission) {
      lanes.where([&](Slot slot) { return may_bounce(slot) & shows(stacks_[slot].passed); }).in_turn([&](Slot slot) {
        const Stack stack = stacks_[slot];
        mirrors_.store(slot, children(slot).transmit(wave_.samples[stack.top][slot], stack.passed, mirrors_[slot]));
      });
    }
    const Lanes asking = lanes.where([&](Slot slot) { return worth_tracing(mirrors_[slot].importance, bailout_); });
    const Lanes first = asking.where([&](Slot slot) { return wave_.contacts[slot].bounces == 0; });
    first.together([&](auto slot) {
      wave_.bounces[0].store(slot, mirrors_[slot]);
      wave_.contacts.template store_word<offsetof(Contact, bounces)>(slot, 1);
    });
    asking.without(first).in_turn([&](Slot slot) { children(slot).ask(mirrors_[slot]); });
  }

  const SceneView& scene_;
  const Wave& wave_;
  const Features& features_;
  float bailout_;
  std::uint32_t last_level_;
  Queue<LayerSample> samples_;  // of the current layer
  Each<Stack, Lanes> stacks_;
  Each<Showing, Lanes> showings_;
  Each<Bounce, Lanes> mirrors_;  // the reflection of the stack's layers that face as its top one does
  Each<Rgb, Lanes> albedos_;     // of all layers that gather about the unperturbed normal
};

// Reads what FindSurfaces wrote. Adds the layers' own glow to the radiance, marks the points that need light, and asks
// for bounces and gatherings. The lean form knows no radiosity and no turbulent films.
template <Form form>
struct Shade {
  static constexpr const char* name = "shade";
  static constexpr StageKind kind = StageKind::shade;

  Wave wave;
  Features features;

  template <class Lanes>
  WFRT_HD void over(const SceneView& scene, const Lanes& lanes) const {
    const Lanes hits = lanes.where([&](Slot slot) { return wave.contacts[slot].layers > 0; });
    if (!hits) return;
    if (!features.lit) return hits.in_turn([&](Slot slot) { show_pigments(slot); });
    if (form == Form::full && features.radiosity) {
      hits.together([&](auto slot) {
        const std::uint32_t gathered = mask_of(wave.rays.responses[slot].gatherings > 0) & LitPoint::gathered;
        wave.points.template store_word<offsetof(LitPoint, lights)>(slot, wave.points[slot].lights | gathered);
      });
    }
    LayerWalk<form, Lanes>(scene, wave, features).walk(hits);
  }

 private:
  WFRT_HD void show_pigments(Slot slot) const {
    for (Index n = 0; n < wave.contacts[slot].layers; ++n) {
      const LayerSample layer = wave.samples[n][slot];
      if (layer.on_top != 0) wave.add_radiance(slot, layer.pigment.colour * wave.rays.paths[slot].weight * layer.share);
    }
  }
};

}  // namespace wfrt
