#pragma once

#include "wavefront/stages/shadow/shadow_ray.h"

namespace wfrt::inline WFRT_TARGET {

// Samples, shadows and adds every point light. For what gather rays see, area lights are points too.
//   reads   rays and their paths, interactions, shading points and their layers
//   writes  radiances
struct AddPointLights {
  static constexpr const char* name = "point_lights";
  static constexpr StageKind kind = StageKind::shadow;

  Span<PlannedLight> lights;
  RayQueue wave;
  Queue<SurfaceInteraction> interactions;
  Queue<ShadingPoint> points;
  QueueList<LitLayer> layers;
  Queue<Radiance> radiances;
  Counters* counters;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index slot, Mask active) const {
    active &= points.load(slot, &ShadingPoint::layer_count) != 0U;
    if (none(active)) return;
    const ShadingPoint point = points.load(slot);
    const SurfaceInteraction from = interactions.load(slot);
    const Float3 direction = wave.rays().load(slot, &RayLanes::direction);
    const PathQueue paths = wave.paths();
    const LitSurface surface{scene, layers, paths, slot, point, direction};
    Float3 sum = radiances.load(slot, &Radiance::colour);
    Index shadow_rays = 0;
    for (const PlannedLight& light : lights) {
      Mask lanes = active && is_lit_by(light, point);
      if (light.is_area()) lanes &= has_flag(point.flags, ShadingPoint::gathered);
      if (none(lanes)) continue;
      const LightSample sample = sample_light(light, light.rounded_position, from.position);
      lanes &= can_show(sample, point);
      if (none(lanes)) continue;
      if (light.casts_shadows) shadow_rays += count_lanes(lanes);
      const RayLanes ray = shadow_ray_from(scene, from, sample.to_light, sample.distance);
      const Float3 arriving =
          sample.radiance * transmittance(scene, tracer, light, ray, wave.interiors(slot), lanes,
                                          has_flag(point.flags, ShadingPoint::collects_photons), counters);
      lanes &= is_nonzero(arriving);
      if (any(lanes))
        sum = select(lanes, sum + surface.bsdf(sample.to_light, !light.shadowless, lanes) * arriving, sum);
    }
    radiances.store(slot, &Radiance::colour, sum);
    count_up(&counters->shadow_rays, shadow_rays);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
