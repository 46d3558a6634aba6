// The octree, the grid and the list take one ray at a time. This is all of them that a SIMD target sees.
#pragma once

#include "core/intersect/crossing_list.h"
#include "core/scene/scene.h"

namespace wfrt {

struct AnyTracer;

// These are compiled once, however many stages call them.
WFRT_HD_NOINLINE Hit trace_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray);
WFRT_HD_NOINLINE bool trace_occluded(const AnyTracer& tracer, const SceneView& scene, const Ray& ray,
                                     BasicCrossingList<float>* crossings);

}  // namespace wfrt
