// Shading of one hit: walks its layers from the top down, and asks for the light and the rays that they need.
#pragma once

#include "core/optics.h"
#include "core/surface.h"
#include "wavefront/stages/radiosity.h"

namespace wfrt {

// A ray as it reaches its hit, dimmed by any fog on the way.
struct Arrival {
  Ray ray;
  Path path;
  Index index;
  float distance;
  Response response;
};

template <Form form>
class HitShader {
 public:
  WFRT_HD HitShader(const SceneView& scene, const Wave& wave, const Features& features, const Arrival& arrival,
                    const Surface& surface, const Skin& skin)
      : scene_(scene),
        wave_(wave),
        features_(features),
        arrival_(arrival),
        skin_(skin),
        position_(surface.position),
        from_behind_(dot(surface.normal, arrival.ray.direction) > 0),
        normal_(from_behind_ ? -surface.normal : surface.normal),
        lift_(lift_off(surface, arrival.ray.direction, scene.settings.surface_offset)) {}

  WFRT_HD Vec3f facing_normal() const { return normal_; }

  WFRT_HD void shade(const LayerSample* layers, int count) {
    for (int top = 0, end = 0; top < count; top = end) {
      for (end = top + 1; end < count && !layers[end].on_top;) ++end;
      shade_stack(layers + top, end - top);
    }
    if (lit_) {
      const std::uint32_t lights =
          LitPoint::lights_of(skin_) | (arrival_.response.gatherings > 0 ? LitPoint::hard_shadows : 0);
      wave_.points.store(arrival_.index, {position_, lift_, facing_, lights, arrival_.path.seed});
    }
    if constexpr (form == Form::full) {
      emit(reflected_);
      emit(transmitted_);
      if (!(albedo_ == Rgb{})) gather(albedo_, normal_);
    }
  }

 private:
  // A child ray before it is queued. Those of several layers or blended textures that go the same way become one.
  struct Child {
    BounceKind kind = BounceKind::reflect;
    Vec3f normal;
    Rgb weight;
    float alpha = 0;
    float importance = 0;
    float bend = 1;
  };

  WFRT_HD void shade_stack(const LayerSample* layers, int count) {
    const Settings& settings = scene_.settings;
    const float share = layers[0].share;
    if (!features_.lit) return add_unlit(layers[0].pigment.colour * arrival_.path.weight * share);
    const bool may_bounce = arrival_.path.level < static_cast<std::uint32_t>(settings.max_trace_level);
    Rgb passed = white();
    Child mirror{.normal = layers[0].normal};  // the layers that face as the top one does
    for (int i = 0; i < count && std::abs(grey(passed)) > settings.adc_bailout; ++i) {
      const LayerSample& layer = layers[i];
      const Finish& finish = scene_.texturing.finishes[layer.finish];
      const Rgbft& pigment = layer.pigment;
      const float opacity = 1 - pigment.filter * (settings.before_3_7 ? largest(pigment.colour) : 1) - pigment.transmit;
      const bool tinted = (finish.flags & tinted_by_pigment) != 0;
      const Rgb sheen = tinted ? pigment.colour * opacity : white();
      light_layer(layer, finish, passed * share, opacity, sheen);

      Rgb left = white();
      if (finish.reflects()) {
        const Child child = reflection_of(layer, finish, sheen * share, min(1.0F, std::abs(grey(passed))), left);
        if (may_bounce && features_.reflection)
          child.normal == mirror.normal ? join(mirror, child) : ask(reflected_, child);
      }
      passed *= (tinted && from_behind_ ? Rgb::all(pigment.filter + pigment.transmit) : pigment.passed()) * left;
    }
    if (may_bounce && features_.transmission && std::abs(grey(passed)) > settings.adc_bailout)
      transmit(layers[0], passed, mirror);
    ask(reflected_, mirror);
  }

  // `left` becomes the share of light that the reflection leaves for the layers below.
  WFRT_HD Child reflection_of(const LayerSample& layer, const Finish& finish, Rgb weight, float visible,
                              Rgb& left) const {
    const float cosine = std::abs(dot(arrival_.ray.direction, layer.normal));
    const float index =
        (finish.flags & fresnel_reflection) != 0 ? interiors().fresnel_index(scene_, skin_.interior) : 1;
    const Reflectivity share = reflectivity(finish, layer.pigment.colour, cosine, index);
    if ((finish.flags & conserve_energy) != 0) left = min(white(), white() - share.colour);
    return {BounceKind::reflect,
            layer.normal,
            share.colour * weight * film_colour(finish, cosine),
            0,
            arrival_.path.importance * visible * share.importance,
            1 / finish.reflection_exponent};
  }

  WFRT_HD void transmit(const LayerSample& top, Rgb passed, Child& mirror) {
    const Interior& interior = scene_.interiors[skin_.interior];
    const bool by_list = scene_.settings.refraction == RefractionRule::interiors;
    const InteriorList list = interiors();
    const float ratio = by_list        ? list.refraction_ratio(scene_, skin_.interior)
                        : from_behind_ ? interior.ior
                                       : 1 / interior.ior;
    const Rgb faded = (list.holds(skin_.interior) ? fading(interior, arrival_.distance) : white()) *
                      (interior.refraction * top.share);
    const float importance = arrival_.path.importance * largest(abs(passed));
    const float cosine = std::abs(dot(arrival_.ray.direction, top.normal));
    if (refracted_cosine_squared(cosine, ratio) >= 0) {
      const float alpha = grey(faded) * min(1.0F, std::abs(grey(passed)));
      ask(transmitted_,
          {BounceKind::transmit, ratio == 1 ? normal_ : top.normal, faded * passed, alpha, importance, ratio});
    } else if (by_list) {
      // POV-Ray's total reflection ignores the filter, and replaces the finish's own reflection.
      mirror = {BounceKind::reflect, top.normal, faded * film_colour(scene_.texturing.finishes[top.finish], cosine), 0,
                importance};
    } else {
      join(mirror, {BounceKind::reflect, top.normal, faded * passed, 0, importance});
    }
  }

  WFRT_HD void light_layer(const LayerSample& layer, const Finish& finish, Rgb shown, float opacity, Rgb sheen) {
    LitLayer lit = lit_layer(finish, layer.normal, arrival_.ray.direction, arrival_.path.weight * shown,
                             layer.pigment.colour, opacity, sheen);
    Rgb ambient = finish.ambient * scene_.settings.ambient_light;
    if (form == Form::full && features_.radiosity) {
      if (!scene_.settings.before_3_7) ambient = {};
      gather_for(layer, shown * layer.pigment.colour * (opacity * finish.gathered_diffuse));
    }
    const Rgb glow = lit.tint * (ambient + finish.emission) * opacity;
    if (form == Form::full && arrival_.response.gatherings > 0) lit.phong = lit.specular = 0;
    const bool scatters = opacity != 0 && (finish.diffuse != 0 || finish.back_diffuse != 0) && !(lit.tint == Rgb{});
    if (scene_.lights.empty() || !(scatters || lit.phong + lit.specular > 0)) return add_unlit(glow);

    const bool two_sided = (skin_.flags & double_illuminate) != 0;
    const Vec3f facing = form == Form::full && (two_sided || finish.back_diffuse != 0) ? Vec3f{} : layer.normal;
    facing_ = !lit_ || facing_ == facing ? facing : Vec3f{};
    lit_ = true;
    Index place = arrival_.index;
    if (form == Form::full && wave_.layer_extras) {
      place = take_place(&wave_.counters->layers);
      const float grain = finish.crand > 0 ? finish.crand * unit_float(derive(arrival_.path.seed, ~0U)) : 0;
      wave_.layer_extras.store(place, {arrival_.index, opacity * finish.back_diffuse, two_sided ? 1.0F : 0.0F, grain,
                                       finish.irid, film_thickness(finish)});
    }
    wave_.layers.store(place, lit);
    wave_.radiances.store(place, {glow, arrival_.path.cell});
  }

  WFRT_HD void gather_for(const LayerSample& layer, Rgb albedo) {
    const Radiosity& radiosity = scene_.settings.radiosity;
    if (arrival_.response.gatherings >= static_cast<std::uint32_t>(radiosity.recursion_limit) || albedo == Rgb{})
      return;
    if (radiosity.use_bumps && !(layer.normal == normal_)) return gather(albedo, layer.normal);
    albedo_ += albedo;
  }

  // The first diffuse hit of a path gets many rays, unless the survey knows its light; later ones get one.
  WFRT_HD void gather(Rgb albedo, Vec3f normal) {
    const Rgb weight = albedo * scene_.settings.radiosity.brightness;
    const Path& path = arrival_.path;
    const Response& response = arrival_.response;
    const float importance = path.importance * largest(abs(weight));
    if (response.gatherings > 0) return emit({BounceKind::diffuse, normal, weight, 0, importance});
    if (Rgb light; normal == normal_ && surveyed_light(wave_, response.surveyed, position_, normal, light))
      return add_unlit(path.weight * weight * light);
    const Rgb outer = response.outer * path.weight * weight;
    const float visible = min(1.0F, 1.5F * largest(abs(outer)));
    if (visible < scene_.settings.adc_bailout) return;
    const auto blocks =
        static_cast<Index>(std::ceil(most_own_gatherings * square(visible) * min(response.effort, 1.0F)));
    const Seed seed = derive(path.seed, children_++);
    ask_gathering(wave_,
                  {position_ + lift_, normal, outer, importance, path.cell, path.level, 0, seed, seed, interiors()},
                  max(blocks, 1U));
  }

  WFRT_HD float film_thickness(const Finish& finish) const {
    if (form == Form::lean || finish.irid == 0 || finish.irid_turbulence == 0) return finish.irid_thickness;
    const float swirl = turbulence_at(scene_, {.octaves = 5}, widen(position_) + scene_.settings.origin);
    return finish.irid_thickness * (1 + finish.irid_turbulence * (2 * swirl - 1));
  }

  WFRT_HD Rgb film_colour(const Finish& finish, float cosine) const {
    if (form == Form::lean || finish.irid == 0) return white();
    return iridescence(finish.irid, 2 * cosine * film_thickness(finish), scene_.settings.irid_wavelength);
  }

  WFRT_HD InteriorList interiors() const { return wave_.rays.interiors_at(arrival_.index); }

  WFRT_HD void add_unlit(Rgb colour) const {
    if (!(colour == Rgb{})) wave_.contribute(scene_, arrival_.path.cell, colour, arrival_.response);
  }

  WFRT_HD bool worth_tracing(const Child& child) const {
    return child.importance > 0 && child.importance >= scene_.settings.adc_bailout;
  }

  WFRT_HD void join(Child& pending, const Child& child) {
    if (!worth_tracing(child)) return;
    if (pending.importance == 0 || !(pending.normal == child.normal) || pending.bend != child.bend) {
      emit(pending);
      pending = child;
      return;
    }
    pending.weight += child.weight;
    pending.alpha += child.alpha;
    pending.importance = max(pending.importance, child.importance);
  }

  WFRT_HD void ask(Child& pending, const Child& child) { form == Form::lean ? emit(child) : join(pending, child); }

  WFRT_HD void emit(const Child& child) {
    if (!worth_tracing(child)) return;
    const Path& path = arrival_.path;
    wave_.bounces.store(
        take_place(&wave_.counters->bounces),
        {child.kind, arrival_.index, position_, lift_, child.normal, normal_, path.weight * child.weight,
         path.alpha * child.alpha, child.importance, child.bend, skin_.interior, derive(path.seed, children_++)});
  }

  const SceneView& scene_;
  const Wave& wave_;
  const Features& features_;
  const Arrival& arrival_;
  const Skin& skin_;
  Vec3f position_;
  bool from_behind_;
  Vec3f normal_, lift_;

  bool lit_ = false;
  Vec3f facing_;
  Child reflected_, transmitted_;
  Rgb albedo_;  // of all layers that gather about the unperturbed normal
  std::uint32_t children_ = 0;
};

}  // namespace wfrt
