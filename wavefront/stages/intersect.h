#pragma once

#include "wavefront/wave.h"

namespace wfrt {

// Finds each ray's nearest hit. A ray with a negative t_max is a lane with no ray.
template <Form form>
struct Intersect {
  static constexpr const char* name = "intersect";
  static constexpr StageKind kind = StageKind::intersect;

  Queue<Ray> rays;
  Queue<Hit> hits;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Slot slot) const {
    const Ray ray = rays[slot];
    hits.store(slot, ray.t_max < 0 ? Hit{} : tracer.template nearest<form>(scene, ray));
  }
};

}  // namespace wfrt
