#pragma once

#include "io/flatten/solid_builder.h"
#include "io/flatten/texture_builder.h"

namespace wfrt {

// A scene that is never rendered. It holds the functions and objects that are asked about while a file is read.
struct HostScene {
  explicit HostScene(int noise_generator = 2) { scene.settings.noise_generator = noise_generator; }

  Scene scene;
  Diagnostics diagnostics{.lenient = true};  // whoever asks reports unsupported features
  TextureBuilder textures{scene, diagnostics};
  SolidBuilder solids{textures};
  SceneView view;  // whoever adds to the scene renews it
};

}  // namespace wfrt
