// The steps by which one hit asks for more rays, where they differ too much between hits to be SIMD.
#pragma once

#include "core/optics.h"
#include "wavefront/stages/radiosity.h"

namespace wfrt {

WFRT_HD inline bool worth_tracing(float importance, float adc_bailout) {
  return (importance > 0) & (importance >= adc_bailout);
}

template <Form form>
class Children {
 public:
  WFRT_HD Children(const SceneView& scene, const Wave& wave, Slot slot) : scene_(scene), wave_(wave), slot_(slot) {}

  // Bounces of several layers or blended textures that go the same way become one.
  WFRT_HD void ask(const Bounce& bounce) const {
    if (!worth_tracing(bounce.importance, scene_.settings.adc_bailout)) return;
    const Index count = wave_.contacts[slot_].bounces;
    for (Index n = 0; n < count; ++n) {
      const Bounce other = wave_.bounces[n][slot_];
      if (other.goes_as(bounce)) return wave_.bounces[n].store(slot_, other.joined(bounce));
    }
    wave_.bounces[count].store(slot_, bounce);
    wave_.contacts.store_word<offsetof(Contact, bounces)>(slot_, count + 1);
  }

  WFRT_HD float cosine_at(Vec3f normal) const { return std::abs(dot(wave_.rays.rays[slot_].direction, normal)); }

  WFRT_HD Reflectivity reflection(const Finish& finish, const LayerSample& layer) const {
    const float index = (finish.flags & fresnel_reflection) != 0
                            ? wave_.rays.interiors_at(slot_).fresnel_index(scene_, wave_.contacts[slot_].interior)
                            : 1;
    return reflectivity(finish, layer.pigment.colour, cosine_at(layer.normal), index);
  }

  WFRT_HD float film_thickness(const Finish& finish) const {
    if (form == Form::lean || finish.irid_turbulence == 0) return finish.irid_thickness;
    const Vec3d point = widen(wave_.points[slot_].position) + scene_.settings.origin;
    return finish.irid_thickness *
           (1 + finish.irid_turbulence * (2 * turbulence_at(scene_, {.octaves = 5}, point) - 1));
  }

  WFRT_HD Rgb film_colour(const Finish& finish, Vec3f normal) const {
    if (finish.irid == 0) return white();
    return iridescence(finish.irid, 2 * cosine_at(normal) * film_thickness(finish), scene_.settings.irid_wavelength);
  }

  // Sends on the light that a whole stack has passed. Returns the stack's own reflection, which that may change.
  WFRT_HD Bounce transmit(const LayerSample& top, Rgb passed, const Bounce& mirror) const {
    Contact contact = wave_.contacts[slot_];
    const Interior& interior = scene_.interiors[contact.interior];
    const bool by_list = scene_.settings.refraction == RefractionRule::interiors;
    InteriorList list = wave_.rays.interiors_at(slot_);
    const float ratio = by_list               ? list.refraction_ratio(scene_, contact.interior)
                        : contact.behind != 0 ? interior.ior
                                              : 1 / interior.ior;
    const bool fades = interior.fade_distance > 0 && list.holds(contact.interior);
    const Rgb faded = (fades ? fading(interior, wave_.hits[slot_].t) : white()) * (interior.refraction * top.share);
    const float importance = wave_.rays.paths[slot_].importance * largest(abs(passed));
    if (refracted_cosine_squared(cosine_at(top.normal), ratio) >= 0) {
      const float alpha = grey(faded) * min(1.0F, std::abs(grey(passed)));
      ask({BounceKind::transmit, ratio == 1 ? contact.normal : top.normal, faded * passed, alpha, importance, ratio});
      return mirror;
    }
    // POV-Ray's total reflection ignores the filter, and replaces the finish's own reflection.
    const Rgb weight = faded * (by_list ? film_colour(scene_.texturing.finishes[top.finish], top.normal) : passed);
    if (!by_list) ask(mirror);
    return {BounceKind::reflect, top.normal, weight, 0, importance};
  }

  // The first diffuse hit of a path gets many rays, unless the survey knows its light; later ones get one. `use` tells
  // the calls for one hit apart.
  WFRT_HD WFRT_APART void gather(Rgb albedo, Vec3f normal, Index use) const {
    const Radiosity& radiosity = scene_.settings.radiosity;
    const Response response = wave_.rays.responses[slot_];
    if (response.gatherings >= static_cast<std::uint32_t>(radiosity.recursion_limit) || albedo == Rgb{}) return;
    const Rgb weight = albedo * radiosity.brightness;
    const Path path = wave_.rays.paths[slot_];
    const float importance = path.importance * largest(abs(weight));
    if (response.gatherings > 0) return ask({BounceKind::diffuse, normal, weight, 0, importance});

    const LitPoint point = wave_.points[slot_];
    const bool unbumped = normal == wave_.contacts[slot_].normal;
    if (Rgb light; unbumped && surveyed_light(wave_, response.surveyed, point.position, normal, light))
      return wave_.add_radiance(slot_, path.weight * weight * light);
    const Rgb outer = response.outer * path.weight * weight;
    const float visible = min(1.0F, 1.5F * largest(abs(outer)));
    if (visible < scene_.settings.adc_bailout) return;
    const auto blocks =
        static_cast<Index>(std::ceil(most_own_gatherings * square(visible) * min(response.effort, 1.0F)));
    const Seed seed = derive(~path.seed, use);
    ask_gathering(wave_,
                  {point.position + point.lift, normal, outer, importance, path.cell, path.level, 0, seed, seed,
                   wave_.rays.interiors_at(slot_)},
                  max(blocks, 1U));
  }

 private:
  const SceneView& scene_;
  const Wave& wave_;
  Slot slot_;
};

}  // namespace wfrt
