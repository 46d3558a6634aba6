#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace wfrt {

// The interiors of the objects that hold a camera at this point of scene space, the last entered first. For a point
// other than the scene's own camera's, meshes and instances count as they do for that.
std::vector<Index> interiors_about(const SceneView& scene, Vec3d point);

}  // namespace wfrt
