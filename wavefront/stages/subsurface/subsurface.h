#pragma once

#include "wavefront/stages/subsurface/subsurface_light.h"

namespace wfrt::inline WFRT_TARGET {

// Adds the light that is scattered beneath the layers that have a translucency.
//   reads   rays and their paths, hits, interactions, shading points and their layers
//   writes  radiances
struct AddSubsurface {
  static constexpr const char* name = "add_subsurface";
  static constexpr StageKind kind = StageKind::shadow;

  Span<PlannedLight> lights;
  RayQueue wave;
  Queue<HitLanes> hits;
  Queue<SurfaceInteraction> interactions;
  Queue<ShadingPoint> points;
  QueueList<LitLayer> layers;
  Queue<Radiance> radiances;
  Counters* counters;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index slot, Mask active) const {
    if constexpr (compiled_with(feature::subsurface)) {
      if (none(active &= points.load(slot, &ShadingPoint::layer_count) != 0U)) return;
      const ShadingPoint point = points.load(slot);
      active &= !has_flag(point.flags, ShadingPoint::gathered);
      for (int n = 0; any(active &= Int(point.layer_count) > n); ++n) {
        const LitLayer layer = layers[n].load(slot);
        for_each_unique(layer.finish, active, [&](Index index, Mask lanes) {
          const Finish& finish = scene.texturing.finishes[index];
          if (scatters_beneath(scene.settings, finish) && finish.diffuse != 0)
            add(scene, tracer, slot, point, layer, finish, lanes);
        });
      }
    }
  }

 private:
  template <class Tracer>
  WFRT_INLINE void add(const SceneView& scene, const Tracer& tracer, Index slot, const ShadingPoint& point,
                       const LitLayer& layer, const Finish& finish, Mask active) const {
    constexpr float least_depth_in_offsets = 50;
    const RayLanes ray = wave.rays().load(slot);
    const SurfaceInteraction hit = interactions.load(slot);
    const InteriorStack interiors = wave.interiors(slot);
    Float ior = 1;
    gather(ior, hits.load(slot).primitive, active, [&](PrimitiveId id) {
      return Float(scene.interiors[scene.materials[material_of(scene, id)].interior].ior);
    });
    SubsurfaceLight<Tracer> light{
        scene, tracer, lights, ray, hit, point, interiors, ior, wave.paths().load(slot, &Path::seed), {}, counters};
    // A layer's two weights differ by its pigment.
    const Float3 throughput = layer.specular_weight;
    for (int c = 0; c < 3; ++c) {
      const Float pigment = select(throughput[c] != 0, layer.diffuse_weight[c] / throughput[c], 0.0F);
      light.dipoles[c] =
          Dipole::fitted(finish.diffuse * pigment, finish.translucency[c] / scene.settings.subsurface.mm_per_unit, ior,
                         max(least_depth_in_offsets * length(hit.ray_offset), Float(nearest_hit)));
    }
    const Float leaving = layer.opacity * (1 - fresnel_dielectric(abs(dot(layer.normal, ray.direction)), ior));
    const Float3 added = throughput * (light.diffused(active) + light.scattered_once(active)) * leaving;
    const Float3 before = radiances.load(slot, &Radiance::colour);
    radiances.store(slot, &Radiance::colour, select(active, before + added, before));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
