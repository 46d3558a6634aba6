#pragma once

#include "core/intersect/solid.h"
#include "core/shading/surface.h"
#include "core/shading/transmittance.h"
#include "wavefront/stages/shadow/light_sample.h"

namespace wfrt::inline WFRT_TARGET {

// Shadow rays outnumber all others, so they are derived from their hits and never stored.
WFRT_INLINE RayLanes shadow_ray_from(const SceneView& scene, const SurfaceInteraction& from, const Float3& to_light,
                                     Float distance) {
  return {.origin = offset_ray_origin(from.position, from.ray_offset, to_light),
          .t_min = scene.settings.surface_offset > 0 ? 0 : nearest_blocker,
          .direction = to_light,
          .t_max = distance - nearest_blocker,
          .kind = shadow_ray};
}

// Each traversal finds the nearest translucent surfaces that fit a list, which is nearly always all of them.
template <class Tracer>
WFRT_HD_CALLED Float3 filtered_transmittance(const SceneView& scene, const Tracer& tracer, const PlannedLight& light,
                                             RayLanes ray, const InteriorStack& interiors, Mask active,
                                             Mask collects_photons, Counters* counters) {
  TransmittanceWalk walk(scene, light.needs, interiors, active);
  if constexpr (compiled_with(feature::photons)) walk.photon_flags = light.photon_flags;
  for (Mask lanes = active && light.casts_shadows; any(lanes);) {
    CrossingList crossings(light.needs.detailed);
    active &= !(lanes && tracer.occluded(scene, ray, lanes, &crossings));
    lanes = crossings.rows() > 0 ? walk.pass(crossings, ray, lanes && active) : false;
  }
  if (compiled_with(feature::textured_shadows) && light.needs.fog) walk.pass_fog(ray, ray.t_max, active);
  if constexpr (compiled_with(feature::photons)) active &= !(walk.behind_target && collects_photons);
  if (walk.overflowed) atomic_or(&counters->overflows, shadow_interior_overflow);
  return select(active, walk.transmittance, Vec3f{});
}

// The share of the light that reaches the rays' origins. It is 0 in the other lanes, and where photons bring it.
template <class Tracer>
WFRT_INLINE Float3 transmittance(const SceneView& scene, const Tracer& tracer, const PlannedLight& light, RayLanes ray,
                                 const InteriorStack& interiors, Mask active, Mask collects_photons,
                                 Counters* counters) {
  if (compiled_with(feature::textured_shadows) && light.casts_shadows && light.projected_through != no_index) {
    ray.t_max = distance_to_tree(scene, light.projected_through, ray, active) - nearest_blocker;
    active &= ray.t_max < infinity;
  }
  if (compiled_with(feature::translucent_shadows) && (light.needs.translucent || light.needs.fog))
    return filtered_transmittance(scene, tracer, light, ray, interiors, active, collects_photons, counters);
  if (light.casts_shadows) active &= !tracer.occluded(scene, ray, active, nullptr);
  return Float3::all(select(active, 1.0F, 0.0F));
}

}  // namespace wfrt::inline WFRT_TARGET
