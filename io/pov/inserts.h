// Lets a program put objects of its own between the statements of a .pov text, without writing them as text.
#pragma once

#include "io/flatten/scene_assembler.h"
#include "io/model/camera.h"

namespace wfrt::pov {

// The reader's state between two statements.
struct SceneInProgress {
  SceneAssembler& assembler;
  CameraModel& camera;
  const CameraModel& default_camera;
  const TextureModel& default_texture;
  bool cpe473;
};

}  // namespace wfrt::pov
