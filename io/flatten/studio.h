// The studio is for scenes that bring objects and little else, such as a model file or arrays.
#pragma once

#include "core/scene/scene.h"

namespace wfrt {

// Call it before SceneAssembler::finish. The scene is then right-handed, with this coordinate axis up. Its pictures get
// a white background, anti-aliasing and ambient occlusion, a camera that frames it unless it has its own, and lights
// that follow the camera unless it has any. api/engine/director.h sees to those.
inline void use_studio(Settings& settings, Vec3d vertical, bool own_camera = false) {
  settings.staging = {.sky = narrow(vertical), .studio = true, .framed = !own_camera};
  settings.sky.background = {.colour = white()};
  settings.ambient_light = white() * 2.4F;
}

// The colour of a model that has none, as sRGB levels and in linear light.
inline constexpr Rgb studio_clay{0.86F, 0.78F, 0.66F};
inline Rgb linear_clay() {
  return {srgb_to_linear(studio_clay.x), srgb_to_linear(studio_clay.y), srgb_to_linear(studio_clay.z)};
}

// The finish that the studio's lights are made for.
inline Finish studio_finish() {
  return {.diffuse = 0.9F, .gathered_diffuse = 0.9F, .specular = 0.18F, .specular_size = 40};
}

}  // namespace wfrt
