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
};

enum MaterialFlag : std::uint32_t {
  translucent_material = 1,  // light may pass some texture that it, its triangles or its shape's parts can show
  double_illuminate = 2,
  uv_mapped = 4,
  needs_uv = 8,  // set with uv_mapped, and where some part of a texture asks for uv
  without_global_lights = 16,
  cutaway_textures = 32,  // takes the textures of the CSG siblings that hold the hit
};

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
