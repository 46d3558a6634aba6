#pragma once

#include "core/scene/scene.h"
#include "io/model/camera.h"

namespace wfrt {

// Gives the scene's camera, which is a mesh camera, its faces and settings.
void add_camera_meshes(Scene& scene, const CameraModel& model);

}  // namespace wfrt
