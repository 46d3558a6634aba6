// What can be asked of any shape, whatever its kind. Points and normals are in the shape's own space.
#pragma once

#include "core/scene/geometry.h"
#include "core/scene/nesting.h"
#include "core/shapes/single_ray_shape.h"

namespace wfrt::inline WFRT_TARGET {

// The active lanes whose point is inside.
template <int levels = max_pattern_nesting>
WFRT_HD_NOINLINE Mask shape_contains(const SceneView& scene, const Shape& shape, const Double3& point, Mask active);

// It takes the solid, since a height field's smoothing depends on how that is stretched.
WFRT_HD_NOINLINE ShapeNormals solid_normals(const SceneView& scene, const Solid& solid, const Double3& point, UInt part,
                                            Mask active);

}  // namespace wfrt::inline WFRT_TARGET
