#pragma once

#include "core/math/colour.h"

namespace wfrt {

enum FinishFlag : std::uint32_t {
  fresnel_reflection = 1,
  conserve_energy = 2,
  // CPE 473: highlight and reflection take on the pigment and its opacity, and light is tinted only as it enters.
  tinted_by_pigment = 4,
};

// Readers fold `albedo` into the factors. It has no padding, so equal finishes have equal bytes.
struct Finish {
  Rgb ambient = Rgb::all(0.1F);
  Rgb emission;
  float diffuse = 0.6F;
  float back_diffuse = 0;
  float gathered_diffuse = 0.6F;  // for radiosity: `diffuse` without the albedo factor
  float brilliance = 1;
  float crand = 0;

  float phong = 0;
  float phong_size = 40;
  float specular = 0;
  float specular_size = 20;  // the exponent: 1 / roughness
  Rgb highlight_tint = white();
  float metallic = 0;

  Rgb reflection_min;
  Rgb reflection_max;
  float reflection_falloff = 1;
  float reflection_exponent = 1;  // as written: the reflected colour is raised to its reciprocal
  float reflection_metallic = 0;

  float irid = 0;
  float irid_thickness = 0;
  float irid_turbulence = 0;
  std::uint32_t flags = 0;
  Rgb translucency;  // the mean free path beneath the surface, in millimetres; zero for none

  WFRT_HD bool reflects() const { return !(reflection_min == Rgb{} && reflection_max == Rgb{}); }
};

}  // namespace wfrt
