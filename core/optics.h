// POV-Ray's formulas for what a surface does to light. Cosines are between a unit normal and a unit direction.
#pragma once

#include "core/fast_math.h"
#include "core/finish.h"
#include "core/skin.h"

namespace wfrt {

// How much of its own colour a metal gives to light at this angle: all of it head on, none at grazing angles.
WFRT_HD inline float metal_share(float cosine) {
  const float whiteness =
      0.014567225F / square(fast_acos(min(std::abs(cosine), 1.0F)) * (2 / pi_f) - 1.12F) - 0.011612903F;
  return 1 - clamp(whiteness, 0.0F, 1.0F);
}

WFRT_HD inline float fresnel_share(float cosine, float index) {
  const float radicand = index * index + cosine * cosine - 1;
  if (radicand <= 0) return 1;
  const float sum = std::sqrt(radicand) + cosine, difference = std::sqrt(radicand) - cosine;
  return min(1.0F, 0.5F * square(difference / sum) * (1 + square((cosine * sum - 1) / (cosine * difference + 1))));
}

struct Reflectivity {
  Rgb colour;
  float importance = 0;  // decides whether the reflected ray is traced at all
};

WFRT_HD inline Reflectivity reflectivity(const Finish& finish, Rgb pigment, float cosine, float fresnel_index) {
  Reflectivity result{finish.reflection_max, largest(max(abs(finish.reflection_min), abs(finish.reflection_max)))};
  if ((finish.flags & fresnel_reflection) != 0) {
    result.colour = mix(finish.reflection_min, finish.reflection_max, fresnel_share(cosine, fresnel_index));
    result.importance = largest(result.colour);
  } else if (!(finish.reflection_min == finish.reflection_max)) {
    result.colour = mix(finish.reflection_min, finish.reflection_max, fast_pow(1 - cosine, finish.reflection_falloff));
  }
  if (finish.reflection_metallic != 0)
    result.colour *= mix(white(), pigment, finish.reflection_metallic * metal_share(cosine));
  return result;
}

// The squared cosine of the refracted ray; negative for total internal reflection.
WFRT_HD inline float refracted_cosine_squared(float cosine, float ratio) {
  return 1 - ratio * ratio * (1 - cosine * cosine);
}

WFRT_HD inline Vec3f refract(Vec3f direction, Vec3f normal, float ratio) {
  const Vec3f facing = normal * (dot(direction, normal) > 0 ? -1.0F : 1.0F);
  const float cosine = -dot(direction, facing);
  return direction * ratio + facing * (ratio * cosine - std::sqrt(max(refracted_cosine_squared(cosine, ratio), 0.0F)));
}

// Reflects about a perturbed normal, but never into the surface.
WFRT_HD inline Vec3f reflect_off(Vec3f direction, Vec3f normal, Vec3f unperturbed) {
  const Vec3f reflected = reflect(direction, normal);
  const Vec3f saved = reflect(select(dot(reflected, normal) < 0, direction, reflected), unperturbed);
  return select(dot(reflected, unperturbed) >= 0, reflected, saved);
}

// The share of light that is left after `distance` within an interior.
WFRT_HD inline Rgb fading(const Interior& interior, float distance) {
  if (interior.fade_distance <= 0) return white();
  const float depth = distance / interior.fade_distance;
  const Rgb lost = white() - interior.fade_colour;
  if (interior.fade_power < 1000) return interior.fade_colour + lost / (1 + fast_pow(depth, interior.fade_power));
  const Rgb exponent = lost * (-1.44269504F * depth);
  return {fast_exp2(exponent.x), fast_exp2(exponent.y), fast_exp2(exponent.z)};
}

// A thin film's colour factor. `path` is its thickness times the sum of the cosines of the two directions.
WFRT_HD inline Rgb iridescence(float amount, float path, Rgb wavelength) {
  const Vec3f turns = Vec3f::all(path) / wavelength;
  return white() + Rgb{fast_cos_turns(turns.x), fast_cos_turns(turns.y), fast_cos_turns(turns.z)} * amount;
}

}  // namespace wfrt
