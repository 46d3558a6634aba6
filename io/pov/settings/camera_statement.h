#pragma once

#include "io/model/camera.h"
#include "io/pov/objects/object_reader.h"

namespace wfrt::pov {

// Reads "{ ... }" after the keyword, as changes to `start`. In the cpe473 dialect, look_at turns only the direction.
CameraModel parse_camera(ObjectReader& objects, const CameraModel& start);

}  // namespace wfrt::pov
