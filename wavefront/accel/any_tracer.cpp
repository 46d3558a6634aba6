#include "wavefront/accel/any_tracer.h"

namespace wfrt {

WFRT_FLATTEN WFRT_HD_NOINLINE Hit trace_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray) {
  return tracer.visit([&](const auto& chosen) { return chosen.nearest(scene, ray, true); });
}

WFRT_FLATTEN WFRT_HD_NOINLINE bool trace_occluded(const AnyTracer& tracer, const SceneView& scene, const Ray& ray,
                                                  CrossingList* crossings) {
  return tracer.visit([&](const auto& chosen) { return chosen.occluded(scene, ray, true, crossings); });
}

}  // namespace wfrt
