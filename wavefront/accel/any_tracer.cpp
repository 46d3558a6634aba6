#include "wavefront/accel/any_tracer.h"

namespace wfrt {

[[gnu::flatten]] WFRT_OUTLINE Hit trace_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray) {
  return tracer.visit([&](const auto& chosen) { return chosen.template nearest<Form::full>(scene, ray); });
}

[[gnu::flatten]] WFRT_OUTLINE Occlusion trace_occlusion(const AnyTracer& tracer, const SceneView& scene,
                                                        const Ray& ray) {
  return tracer.visit([&](const auto& chosen) { return chosen.template occlusion<Form::full>(scene, ray); });
}

}  // namespace wfrt
