#pragma once

#include "io/model/camera.h"
#include "io/pov/language/parser.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

// Reads "{ ... }" after the keyword, as changes to `start`. With `cpe473`, look_at turns only the direction.
CameraModel parse_camera(Parser& parser, TextureReader& textures, bool cpe473, const CameraModel& start);

}  // namespace wfrt::pov
