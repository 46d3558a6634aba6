#pragma once

#include "core/shading/media.h"
#include "core/shading/medium_march.h"
#include "wavefront/accel/photon_tree.h"
#include "wavefront/stages/medium/beams.h"
#include "wavefront/stages/shadow/light_grid.h"
#include "wavefront/stages/shadow/shadow_ray.h"

namespace wfrt::inline WFRT_TARGET {

// What can shine on media.
struct MediumLights {
  Span<PlannedLight> lights;
  QueueList<BeamSpan> spans;  // a row for each light, if some medium scatters
  PhotonMaps photons;
};

// Samples media along some rays, with the light that they scatter once.
template <class Tracer>
struct MediumSampler {
  const SceneView& scene;
  const Tracer& tracer;
  const MediumLights& sources;
  const MediumSet& media;
  const RayLanes& ray;
  const InteriorStack& interiors;
  Index slot;
  UInt seed;
  bool gathers_photons;
  Counters* counters;

  WFRT_HD_NOINLINE MediumSample operator()(Float t, Mask active) const {
    const Float3 position = ray.origin + ray.direction * t;
    const MediumCoefficients here = media.at(position, active);
    active &= is_nonzero(here.scattering);
    Float3 arriving;
    for (Index n = 0; n < sources.spans.length && any(active); ++n) {
      const BeamSpan span = sources.spans[n].load(slot);
      if (const Mask lanes = active && t >= span.from && t <= span.to && span.from < span.to; any(lanes))
        arriving = select(lanes, arriving + from_light(sources.lights[n], position, t, lanes), arriving);
    }
    if (gathers_photons && any(active)) arriving += from_photons(position, active);
    return {here.emission + here.scattering * arriving, here.extinction};
  }

 private:
  // The samples of a segment share out an area light, so each traces only a few of its points.
  WFRT_INLINE Index points_of(const PlannedLight& light) const {
    constexpr int per_segment = 64, least = 2;
    const int samples = media.sampling.samples * media.sampling.intervals;
    return min(max(per_segment / samples, least), light.area.points());
  }

  WFRT_INLINE Float3 from_light(const PlannedLight& light, const Float3& position, Float t, Mask active) const {
    LightSample centre = sample_light(light, light.rounded_position, position);
    if (light.is_area() && light.area.illumination) centre.radiance = light.colour;  // as in POV-Ray
    active &= is_nonzero(centre.radiance);
    if (none(active)) return {};
    const bool collects_photons = media.collects_photons && !sources.photons.surfaces.photons.empty();
    const Index points = points_of(light);
    Float3 visibility;
    for (Index n = 0; n < points; ++n) {
      RayLanes shadow{position, nearest_blocker, centre.to_light, centre.distance - nearest_blocker, shadow_ray};
      if (light.is_area()) aim_at_area(light, centre, n, points, hash_combine(seed, std::bit_cast<UInt>(t)), shadow);
      visibility += transmittance(scene, tracer, light, shadow, interiors, active, collects_photons, counters);
    }
    if (light.casts_shadows) count_up(&counters->shadow_rays, count_lanes(active) * points);
    return centre.radiance * visibility *
           (media.phase(dot(ray.direction, centre.to_light)) * (1 / static_cast<float>(points)));
  }

  WFRT_INLINE Float3 from_photons(const Float3& position, Mask active) const {
    const PhotonMap& map = sources.photons.media;
    Float3 sum;
    for_each_item_near(map.nodes, position, active, [&](Index item) {
      const Photon& photon = map.photons[item];
      const Float3 offset = position - photon.position;
      const Float weight = photon.weight(dot(offset, offset));
      if (const Mask near = active && weight > 0; any(near))
        sum = select(near, sum + photon.power * (weight * media.phase(dot(ray.direction, photon.to_light))), sum);
    });
    return sum;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
