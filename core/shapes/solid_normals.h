#pragma once

#include "core/geometry.h"

namespace wfrt {

// shape_normals, with the smoothing that depends on how the solid is stretched. All is in the shape's own space.
WFRT_OUTLINE ShapeNormals solid_normals(const SceneView& scene, const Solid& solid, const Vec3d& point,
                                        std::uint32_t part);

}  // namespace wfrt
