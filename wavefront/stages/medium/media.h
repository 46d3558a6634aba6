#pragma once

#include "core/shading/surface_layers.h"
#include "wavefront/stages/medium/in_scattering.h"

namespace wfrt::inline WFRT_TARGET {

// Applies the atmosphere's media to each ray's segment, and then those of the objects that it is in.
//   reads   rays and their paths, hits; with fog, radiances
//   writes  each ray's first radiance; its path's throughput; beam spans
struct ApplyMedia {
  static constexpr const char* name = "apply_media";
  static constexpr StageKind kind = StageKind::shade;

  bool after_fog;
  MediumLights sources;
  RayQueue wave;
  Queue<HitLanes> hits;
  Queue<Radiance> radiances;
  Counters* counters;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index slot, Mask active) const {
    if constexpr (compiled_with(feature::media)) {
      if (!after_fog) radiances.store(slot, {});
      const InteriorStack interiors = wave.interiors(slot);
      active &= wave.paths().load(slot, &Path::cell) != no_index &&
                (scene.settings.radiosity.use_fog || !wave.gathering(slot));
      active = interiors.all_hollow(scene, active);
      if (scene.settings.atmosphere != no_index && any(active))
        apply(scene, tracer, MediumSet::atmosphere(scene), false, slot, active);
      for (active &= hits.load(slot).found() && interiors[0] != no_index; any(active);) {
        Mask same = false;
        const MediumSet media = take_media(scene, interiors, active, same);
        if (!media.empty()) apply(scene, tracer, media, true, slot, same);
      }
    }
  }

 private:
  template <class Tracer>
  WFRT_HD_NOINLINE void apply(const SceneView& scene, const Tracer& tracer, const MediumSet& media, bool in_object,
                              Index slot, Mask active) const {
    const RayLanes ray = wave.rays().load(slot);
    const HitLanes hit = hits.load(slot);
    Path path = wave.paths().load(slot);
    const InteriorStack interiors = wave.interiors(slot);
    const bool photons = compiled_with(feature::photons) && in_object && media.collects_photons &&
                         !sources.photons.media.photons.empty();
    const MediumSampler<Tracer> sampler{scene,     tracer, sources,   media,   ray,
                                        interiors, slot,   path.seed, photons, counters};
    MediumMarch march(media.sampling, sampler, path.seed);
    if (media.scatters) find_beams(scene, slot, ray, hit, active);
    march_stretches(march, media, photons, slot, select(hit.found(), hit.t, length_of_miss), active);

    const MediumSegment& segment = march.segment;
    radiances.store(slot, {radiances.load(slot, &Radiance::colour) + path.throughput * segment.emitted}, active);
    path.throughput *= segment.transmittance;
    path.alpha *= luminance(segment.transmittance);
    wave.paths().store(slot, path, active);
  }

  // A segment has the lights of the object that ends it.
  WFRT_INLINE void find_beams(const SceneView& scene, Index slot, const RayLanes& ray, const HitLanes& hit,
                              Mask active) const {
    ShadingPoint point;
    for_each_unique(hit.instance, active && hit.found(), [&](Index instance, Mask same) {
      gather(point.flags, hit.primitive, same, [&](PrimitiveId primitive) {
        const ResolvedMaterial material(scene, material_of(scene, primitive), instance);
        return UInt(material.light_group |
                    ((material.flags & without_global_lights) != 0 ? ShadingPoint::no_global_lights : 0U));
      });
    });
    for (const PlannedLight& light : sources.lights) {
      const Mask lanes = active && light.lights_media && !light.shadowless && is_lit_by(light, point);
      BeamSpan span{0, 0};
      if (any(lanes)) assign_where(lanes, span, beam_span(light, ray));
      sources.spans[light.number].store(slot, span);
    }
  }

  // Cuts the segment at the borders of beams. Each stretch gets at least one interval, and the lit ones most of the
  // rest.
  template <class March>
  WFRT_INLINE void march_stretches(March& march, const MediumSet& media, bool photons, Index slot, Float length,
                                   Mask active) const {
    const QueueList<BeamSpan> spans = media.scatters ? sources.spans : QueueList<BeamSpan>{};
    const auto intervals = static_cast<float>(media.scatters || !media.homogeneous ? media.sampling.intervals : 1);
    const auto for_each_stretch = [&](const auto& visit) {
      Float start = 0;
      for (Mask lanes = active; any(lanes &= start < length);) {
        const Stretch stretch = stretch_from(spans, slot, start, length, lanes);
        visit(start, stretch, select(stretch.lit, media.sampling.lit_share, 1 - media.sampling.lit_share), lanes);
        start = stretch.end;
      }
    };
    Float spare = intervals, shares = 0;
    if (intervals > 1) {
      for_each_stretch([&](Float /*start*/, const Stretch& /*stretch*/, Float share, Mask lanes) {
        spare -= select(lanes, 1.0F, 0.0F);
        shares += select(lanes, share, 0.0F);
      });
    }
    for_each_stretch([&](Float start, const Stretch& stretch, Float share, Mask lanes) {
      const Float more = intervals > 1 ? max(Float(0), min(spare, floor(share / shares * intervals))) : Float(0);
      spare -= more;
      if (media.homogeneous && !media.emits && !photons) {
        march.add({}, media.plain.extinction * (stretch.end - start), lanes && !stretch.lit);
        lanes &= stretch.lit;
      }
      const Float step = (stretch.end - start) / (more + 1);
      for (int n = 0; any(lanes &= Int(more) >= n); ++n)
        march.add_interval(start + step * static_cast<float>(n), step, lanes);
    });
  }
};

}  // namespace wfrt::inline WFRT_TARGET
