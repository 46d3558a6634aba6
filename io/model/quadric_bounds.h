#pragma once

#include "core/math/transform.h"
#include "core/shapes/quadric.h"

namespace wfrt {

enum class Side { inside, surface, outside };

// A box about the points on one side of a quadric that `to_world` maps into the box `within`.
Bounds3d quadric_bounds(const QuadricShape& quadric, Side side, const Affine3d& to_world, const Bounds3d& within);

}  // namespace wfrt
