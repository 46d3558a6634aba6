#pragma once

#include <string>

#include "core/scene/scene.h"

namespace wfrt {

// The camera as a statement of POV-Ray's language, in the coordinates of the scene's file. Empty for a mesh camera.
std::string camera_block(const Settings& settings);

}  // namespace wfrt
