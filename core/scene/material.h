#pragma once

#include "core/math/colour.h"

namespace wfrt {

// An interior's `caustics` times this is the exponent of the light that it focuses.
constexpr float caustics_scale = 45;

// Rays list the interiors that they are in by index, so translucent objects share one only where the scene says so.
struct Interior {
  float ior = 1;
  float caustics = 0;
  float fade_distance = 0;
  float fade_power = 0;
  Rgb fade_colour;
  float refraction = 1;  // scales all light that passes
  std::uint32_t hollow = 0;
  float dispersion = 1;  // the index for violet light over that for red
  Index dispersion_samples = 7;
  Range media;

  bool operator==(const Interior&) const = default;
};

// Whether rays need to know that they are in it.
inline bool affects_light(const Interior& interior) {
  return interior.ior != 1 || interior.fade_distance > 0 || interior.dispersion != 1 || interior.media.count > 0;
}

enum MaterialFlag : std::uint32_t {
  translucent_material = 1,  // light may pass some texture that it, its triangles or its shape's parts can show
  double_illuminate = 2,
  uv_mapped = 4,
  needs_uv = 8,  // set with uv_mapped, and where some part of a texture asks for uv
  without_global_lights = 16,
  cutaway_textures = 32,  // takes the textures of the CSG siblings that hold the hit
  // A light has these four too. Photons refract if it or the surface says on, and neither says off; or reflect.
  photon_refraction_on = 1 << 6,
  photon_refraction_off = 1 << 7,
  photon_reflection_on = 1 << 8,
  photon_reflection_off = 1 << 9,
  passes_photons = 1 << 10,  // on their way to a target
  ignores_photons = 1 << 11,
};

// Above the MaterialFlag bits lies the number of the material's photon target, counted from 1.
inline constexpr int photon_target_shift = 12;

// `flags` are those of a light and a material together.
template <class Flags>
WFRT_INLINE auto refracts_photons(Flags flags) {
  return (flags & (photon_refraction_on | photon_refraction_off)) == std::uint32_t{photon_refraction_on};
}
template <class Flags>
WFRT_INLINE auto reflects_photons(Flags flags) {
  return (flags & (photon_reflection_on | photon_reflection_off)) == std::uint32_t{photon_reflection_on};
}

// Everything about a primitive but its geometry.
struct Material {
  Index texture = no_index;  // no_index, only within an instanced group: both textures and the frame are the instance's
  Index interior_texture = no_index;
  Index texture_frame = no_index;  // maps its group's space to the textures'; no_index is the identity
  Index part_frame = no_index;     // the same for the textures of a mesh's triangles or a blob's components
  Index interior = 0;
  Index light_group = 0;
  std::uint32_t hidden_from = 0;  // RayKind bits
  std::uint32_t flags = 0;

  bool operator==(const Material&) const = default;
};

}  // namespace wfrt
