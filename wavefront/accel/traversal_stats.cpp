#include "wavefront/accel/any_tracer.h"

namespace wfrt {

Hit measure_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, TraversalStats& stats) {
  return tracer.visit([&](const auto& chosen) { return chosen.nearest(scene, ray, true, stats); });
}

bool measure_occluded(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, TraversalStats& stats) {
  CrossingList crossings(true);
  return tracer.visit([&](const auto& chosen) { return chosen.occluded(scene, ray, true, &crossings, stats); });
}

}  // namespace wfrt
