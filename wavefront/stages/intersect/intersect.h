#pragma once

#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// Finds each ray's nearest hit.
//   reads   rays; one with a negative t_max is a lane with no ray
//   writes  hits
struct Intersect {
  static constexpr const char* name = "intersect";
  static constexpr StageKind kind = StageKind::intersect;

  Queue<RayLanes> rays;
  Queue<HitLanes> hits;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index slot, Mask active) const {
    const RayLanes ray = rays.load(slot);
    hits.store(slot, tracer.nearest(scene, ray, active && ray.t_max > 0));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
