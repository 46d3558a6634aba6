#pragma once

#include "backends/cpu_tbb/embree_scene.h"
#include "wavefront/stages/shadow.h"

namespace wfrt {

// Runs the shadow stage for the first `count` points. A packet holds one sample of the light for a block of points.
void trace_shadow_packets(const SceneView& scene, const EmbreeScene& embree, const Shadow<Form::full>& stage,
                          Index count);

}  // namespace wfrt
