#pragma once

#include "wavefront/accel/photon_tree.h"
#include "wavefront/stages/shadow/light_sample.h"

namespace wfrt::inline WFRT_TARGET {

// Lights each hit by the photons that reach it, as if each were a light.
//   reads   rays and their paths, interactions, shading points and their layers
//   writes  radiances
struct GatherPhotons {
  static constexpr const char* name = "gather_photons";
  static constexpr StageKind kind = StageKind::shadow;

  PhotonMap map;
  RayQueue wave;
  Queue<SurfaceInteraction> interactions;
  Queue<ShadingPoint> points;
  QueueList<LitLayer> layers;
  Queue<Radiance> radiances;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    if constexpr (compiled_with(feature::photons)) {
      // A photon reaches less far off the surface than along it, so that little light leaks about corners.
      constexpr float flattening = 4;
      if (none(active &= points.load(slot, &ShadingPoint::layer_count) != 0U)) return;
      const ShadingPoint point = points.load(slot);
      active &= has_flag(point.flags, ShadingPoint::collects_photons);
      if (none(active)) return;
      const SurfaceInteraction at = interactions.load(slot);
      const Float3 direction = wave.rays().load(slot, &RayLanes::direction),
                   off = normalize(at.ray_offset) * flattening;
      const PathQueue paths = wave.paths();
      const LitSurface surface{scene, layers, paths, slot, point, direction};
      Float3 sum = radiances.load(slot, &Radiance::colour);
      for_each_item_near(map.nodes, at.position, active, [&](Index item) {
        const Photon& photon = map.photons[item];
        const Float3 offset = at.position - photon.position;
        const Float weight = photon.weight(dot(offset, offset) + square(dot(offset, off)));
        if (const Mask near = active && weight > 0; any(near))
          sum = select(near, sum + surface.bsdf(photon.to_light, true, near) * (photon.power * weight), sum);
      });
      radiances.store(slot, &Radiance::colour, sum);
    }
  }
};

}  // namespace wfrt::inline WFRT_TARGET
