// POV-Ray's formulas for what a surface does to light, with its constants. Cosines are between a unit normal and a unit
// direction. `eta` is the index of refraction before a surface, divided by the one behind it.
#pragma once

#include "core/math/fast_math.h"
#include "core/scene/finish.h"
#include "core/scene/material.h"

namespace wfrt::inline WFRT_TARGET {

// How much of its own colour a metal gives to light at this angle: all of it head on, none at grazing angles.
WFRT_INLINE Float metal_share(Float cosine) {
  return 1 - saturate(0.014567225F / square(fast_acos(min(abs(cosine), 1.0F)) * (2 / pi_f) - 1.12F) - 0.011612903F);
}

// `index` is the relative index of refraction behind the surface.
WFRT_INLINE Float fresnel_dielectric(Float cosine, Float index) {
  const Float radicand = index * index + cosine * cosine - 1;
  const Float sum = sqrt(radicand) + cosine, difference = sqrt(radicand) - cosine;
  const Float share = 0.5F * square(difference / sum) * (1 + square((cosine * sum - 1) / (cosine * difference + 1)));
  return select(radicand > 0, min(Float(1), share), 1.0F);
}

struct Reflectivity {
  Float3 colour;
  Float importance = 0;  // decides whether the reflected ray is traced at all
};

WFRT_INLINE Reflectivity reflectivity(const Finish& finish, const Float3& pigment, Float cosine, Float fresnel_index) {
  Reflectivity result{finish.reflection_max,
                      max_component(max(abs(finish.reflection_min), abs(finish.reflection_max)))};
  if ((finish.flags & fresnel_reflection) != 0) {
    result.colour = mix(finish.reflection_min, finish.reflection_max, fresnel_dielectric(cosine, fresnel_index));
    result.importance = max_component(result.colour);
  } else if (!(finish.reflection_min == finish.reflection_max)) {
    result.colour = mix(finish.reflection_min, finish.reflection_max, fast_pow(1 - cosine, finish.reflection_falloff));
  }
  if (finish.reflection_metallic != 0)
    result.colour *= mix(white(), pigment, finish.reflection_metallic * metal_share(cosine));
  return result;
}

// The squared cosine of the refracted ray; negative for total internal reflection.
WFRT_INLINE Float refracted_cosine_squared(Float cosine, Float eta) { return 1 - eta * eta * (1 - cosine * cosine); }

WFRT_INLINE Float3 refract(const Float3& direction, const Float3& normal, Float eta) {
  const Float3 facing = select(dot(direction, normal) > 0, -normal, normal);
  const Float cosine = -dot(direction, facing);
  return direction * eta + facing * (eta * cosine - sqrt(max(refracted_cosine_squared(cosine, eta), 0.0F)));
}

// Reflects about a perturbed normal, but never into the surface.
WFRT_INLINE Float3 reflect_off(const Float3& direction, const Float3& normal, const Float3& unperturbed) {
  const Float3 reflected = reflect(direction, normal);
  const Float3 saved = reflect(select(dot(reflected, normal) < 0, direction, reflected), unperturbed);
  return select(dot(reflected, unperturbed) >= 0, reflected, saved);
}

// The share of light that is left after `distance` within an interior that fades it.
WFRT_INLINE Float3 interior_transmittance(const Interior& interior, Float distance) {
  constexpr float exponential_from = 1000;  // the fade_power
  const Float depth = distance / interior.fade_distance;
  const Rgb lost = white() - interior.fade_colour;
  if (interior.fade_power < exponential_from)
    return interior.fade_colour + lost * (1 / (1 + fast_pow(depth, interior.fade_power)));
  return fast_exp(lost * -depth);
}

// A thin film's colour factor. `path` is its thickness times the sum of the cosines of the two directions.
WFRT_INLINE Float3 iridescence(float amount, Float path, Rgb wavelength) {
  const Float3 turns = white() / wavelength * path;
  return white() + Float3{cos_turns(turns.x), cos_turns(turns.y), cos_turns(turns.z)} * amount;
}

}  // namespace wfrt::inline WFRT_TARGET
