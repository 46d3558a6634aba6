// What translucent surfaces and projectors do to a shadow ray.
#pragma once

#include "core/interior_list.h"

namespace wfrt {

// The share of light that passes the surface at `hit`, `travelled` after the previous one. Updates the list.
WFRT_OUTLINE Rgb light_passing(const SceneView& scene, const Ray& ray, const Hit& hit, float travelled,
                               InteriorList& interiors);
// The distance to the nearest surface of a CSG tree, or infinity.
WFRT_OUTLINE float distance_to_tree(const SceneView& scene, Index root, const Ray& ray);

}  // namespace wfrt
