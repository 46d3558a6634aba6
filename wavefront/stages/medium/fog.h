#pragma once

#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// Applies fog and rainbows to each ray's segment, up to its hit.
//   reads   rays, hits
//   writes  each ray's first radiance; its path's throughput
struct ApplyFog {
  static constexpr const char* name = "apply_fog";
  static constexpr StageKind kind = StageKind::shade;

  RayQueue wave;
  Queue<HitLanes> hits;
  Queue<Radiance> radiances;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    const Path path = wave.paths().load(slot);
    active &= path.cell != no_index && (scene.settings.radiosity.use_fog || !wave.gathering(slot));
    if (scene.settings.look.plain_background) active &= hits.load(slot).found();
    active = wave.interiors(slot).all_hollow(scene, active);
    MediumSegment segment;
    if (any(active)) {
      const RayLanes ray = wave.rays().load(slot);
      const HitLanes hit = hits.load(slot);
      const Float distance = select(hit.found(), hit.t, length_of_miss);
      MediumSegment foggy = fog_along(scene, ray.origin, ray.direction, distance, active);
      if (!scene.rainbows.empty())
        foggy = foggy.before(rainbows_along(scene, ray.direction, distance, path.seed, active));
      assign_where(active, segment, foggy);
      wave.paths().store(slot, &Path::throughput, path.throughput * segment.transmittance);
      wave.paths().store(slot, &Path::alpha, select(active, path.alpha * luminance(segment.transmittance), path.alpha));
    }
    radiances.store(slot, {path.throughput * segment.emitted});
  }
};

}  // namespace wfrt::inline WFRT_TARGET
