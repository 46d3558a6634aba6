#include "wavefront/accel/any_tracer.h"

namespace wfrt {

Hit tally_nearest(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, Tally& tally) {
  return tracer.visit([&](const auto& chosen) { return chosen.template nearest<Form::full>(scene, ray, tally); });
}

Occlusion tally_occlusion(const AnyTracer& tracer, const SceneView& scene, const Ray& ray, Tally& tally) {
  return tracer.visit([&](const auto& chosen) { return chosen.template occlusion<Form::full>(scene, ray, tally); });
}

}  // namespace wfrt
