#pragma once

#include "core/shading/surface_layers.h"
#include "wavefront/stages/shade/indirect_light.h"

namespace wfrt::inline WFRT_TARGET {

// Finds each hit's surface, evaluates its textures, and works out what light it needs.
//   reads   rays and their paths, hits; with fog or media, radiances; with ambient occlusion, dimmings
//   writes  radiances: the sky for a miss, and a hit's ambient, emitted and indirect light
//           for the shadow stage: interactions, shading points and their layers
//           for the reflect/refract stage: bounce origins and their bounces
//   queues  gather requests, or in the prepass irradiance sites
struct Shade {
  static constexpr const char* name = "shade";
  static constexpr StageKind kind = StageKind::shade;

  ShadingSwitches switches;
  RayQueue wave;
  Queue<HitLanes> hits;
  Queue<Float> dimmings;
  Queue<Radiance> radiances;
  Queue<SurfaceInteraction> interactions;
  Queue<ShadingPoint> points;
  QueueList<LitLayer> layers;
  Queue<BounceOrigin> bounce_origins;
  QueueList<Bounce> bounces;
  IndirectLight indirect;
  Counters* counters;
  const Index* sorted_slots;  // if not null, the order in which single lanes take the slots

  WFRT_HD void operator()(const SceneView& scene, Index item, Mask active) const {
    const Index slot = lane_count == 1 && sorted_slots != nullptr ? sorted_slots[item] : item;
    // Hits and misses each read only the words that they need.
    active &= wave.paths().load(slot, &Path::cell) != no_index;
    const Mask found = active && hits.load(slot).found();
    Radiance radiance =
        switches.fog || (compiled_with(feature::media) && switches.media) ? radiances.load(slot) : Radiance{};
    if (any(active && !found)) shade_misses(scene, slot, active && !found, radiance);
    if (any(found)) {
      Path path = wave.paths().load(slot);
      if (dimmings) path.throughput *= dimmings.load(slot);  // bounces keep the whole throughput
      radiance.colour += shade_hits(scene, slot, wave.rays().load(slot), path, hits.load(slot), found);
    } else {
      points.store(slot, &ShadingPoint::layer_count, 0);
      if (bounce_origins) bounce_origins.store(slot, &BounceOrigin::count, 0);
    }
    radiances.store(slot, radiance);
  }

 private:
  WFRT_INLINE void shade_misses(const SceneView& scene, Index slot, Mask active, Radiance& radiance) const {
    const Queue<RayLanes> rays = wave.rays();
    const Path path = wave.paths().load(slot);
    const bool has_sky =
        compiled_with(feature::patterns) && !scene.sky_pigments.empty() && !scene.settings.look.plain_background;
    for_each_unique(select(switches.alpha && rays.load(slot, &RayLanes::kind) == direct_ray, 1U, 0U), active,
                    [&](Index see_through, Mask lanes) {
                      const Radiance sky = has_sky ? sky_colour(scene, rays.load(slot, &RayLanes::direction),
                                                                switches.alpha, see_through != 0, lanes)
                                                   : plain_background(scene.settings, switches.alpha, see_through != 0);
                      assign_where(lanes, radiance,
                                   {radiance.colour + path.throughput * sky.colour, path.alpha * sky.transparency});
                    });
  }

  WFRT_INLINE Float3 shade_hits(const SceneView& scene, Index slot, const RayLanes& ray, const Path& path,
                                const HitLanes& hit, Mask active) const {
    Surface surface;
    find_surface(scene, ray, hit, compiled_with(feature::patterns) && switches.patterns, active, surface);
    MaterialLanes materials(scene, hit, surface, active);
    const Mask behind = dot(surface.normal, ray.direction) > 0;
    const ShadedHit shaded{.position = surface.position,
                           .direction = ray.direction,
                           .normal = select(behind, -surface.normal, surface.normal),
                           .distance = hit.t,
                           .interior = materials.interior,
                           .behind = behind,
                           .two_sided = has_flag(materials.flags, double_illuminate),
                           .gathered = wave.gathering(slot),
                           .band = compiled_with(feature::dispersion) && switches.dispersion
                                       ? wave.optics().load(slot, &PathOptics::band)
                                       : Float(PathOptics::white_light)};
    const Float3 offset = ray_offset(surface, ray.direction, scene.settings.surface_offset);

    BounceList bounce_list(bounces, slot, scene.settings.adc_bailout, counters);
    LayerShader shader(scene, switches, shaded, path, wave.interiors(slot), layers, slot, bounce_list, counters);
    SurfaceLayers(scene, hit, surface, shaded.direction, shaded.normal, behind, switches.bumps, shader)
        .add_all(materials, active);
    if (compiled_with(feature::radiosity) && switches.radiosity)
      shader.radiance +=
          indirect.add(scene, shaded, offset, path, wave.extras().load(slot), shader, active, bounce_list, counters);

    UInt flags = materials.light_group |
                 select(has_flag(materials.flags, without_global_lights), ShadingPoint::no_global_lights, 0U) |
                 select(shaded.gathered, ShadingPoint::gathered, 0U) |
                 select(shaded.two_sided, ShadingPoint::two_sided, 0U);
    if (compiled_with(feature::photons) && switches.caustics)
      flags = flags | select(has_flag(materials.flags, ignores_photons), 0U, ShadingPoint::collects_photons);
    interactions.store(slot, {.position = surface.position, .ray_offset = offset});
    points.store(slot, {.layer_count = shader.layer_count, .flags = flags, .cull_normal = shader.cull_normal});
    if (bounce_origins)
      bounce_origins.store(slot, {.count = bounce_list.count, .normal = shaded.normal, .interior = materials.interior});
    return shader.radiance;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
