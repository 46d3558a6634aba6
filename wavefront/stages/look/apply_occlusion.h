// The stages that read an OcclusionMap. Only what the camera sees straight or through glass is in it.
#pragma once

#include "wavefront/stages/look/occlusion_map.h"
#include "wavefront/stages/look/opaque_hits.h"

namespace wfrt::inline WFRT_TARGET {

// The factor that leaves this share of a level in the picture's file.
WFRT_INLINE Float dimming_to(const OutputCurve& curve, Float share) {
  return curve.srgb ? fast_pow(share, 2.2F / curve.gamma) : share;
}

// Finds how much of its light ambient occlusion leaves to each hit.
//   reads   rays, hits
//   writes  dimmings, for the shade stage
struct LookUpOcclusion {
  static constexpr const char* name = "look_up_occlusion";
  static constexpr StageKind kind = StageKind::shade;

  OcclusionMap map;
  bool any_clear;
  Queue<RayLanes> rays;
  Queue<HitLanes> hits;
  Queue<Float> dimmings;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    constexpr float strength = 0.72F;
    const RayLanes ray = rays.load(slot);
    const HitLanes hit = hits.load(slot);
    active &= hit.found() && ray.kind == direct_ray;
    if (any_clear) active &= clearness_of(scene, hit, active) < mostly_clear;
    if (none(active)) return dimmings.store(slot, 1);
    const Float occlusion = map.occlusion_at(ray.origin + ray.direction * hit.t, false, active);
    dimmings.store(slot,
                   select(active && occlusion > 0, dimming_to(scene.settings.output, 1 - strength * occlusion), 1.0F));
  }
};

// Shades the background where a ray that hit nothing meets the floor.
//   reads   rays and their paths, hits
//   writes  radiances
struct AddFloor {
  static constexpr const char* name = "add_floor";
  static constexpr StageKind kind = StageKind::shade;

  OcclusionMap map;
  RayQueue wave;
  Queue<HitLanes> hits;
  Queue<Radiance> radiances;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    constexpr float strength = 0.6F;
    const Floor& floor = scene.settings.look.floor;
    const RayLanes ray = wave.rays().load(slot);
    const Float t = floor_distance(floor, ray.origin, ray.direction);
    active &= ray.t_max > 0 && ray.kind == direct_ray && !hits.load(slot).found() && t < infinity;
    if (none(active)) return;
    const Float3 point = ray.origin + ray.direction * t;
    const Float presence = smooth_step(0.0F, 0.75F, 1 - length(point - floor.centre) / floor.radius);
    const Float left = 1 - strength * presence * map.occlusion_at(point, true, active);
    const Radiance behind = radiances.load(slot);
    const Float3 glow = wave.paths().load(slot, &Path::throughput) * floor.glow * square(presence);
    radiances.store(
        slot, {(behind.colour + glow) * dimming_to(scene.settings.output, left), behind.transparency * left}, active);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
