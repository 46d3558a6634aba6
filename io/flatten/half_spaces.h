#pragma once

#include <vector>

#include "io/model/shape.h"

namespace wfrt {

// A box about the points that are inside all the planes. It is everything unless those are few and enclose a space.
Bounds3d bounds_within(const std::vector<PlaneModel>& planes);

PlaneModel transformed(const PlaneModel& plane, const Affine3d& map);

}  // namespace wfrt
