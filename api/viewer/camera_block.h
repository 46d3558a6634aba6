#pragma once

#include <string>

#include "core/scene/scene.h"

namespace wfrt {

// As POV-Ray and --aperture give it.
inline float aperture_of(const Camera& camera) { return 4 * camera.lens_radius; }

// The camera as a statement of POV-Ray's language, in the coordinates of the scene's file. Empty for a mesh camera.
std::string camera_block(const Settings& settings);

}  // namespace wfrt
