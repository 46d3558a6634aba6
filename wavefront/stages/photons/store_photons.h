#pragma once

#include "core/shading/media.h"
#include "wavefront/accel/photon_tree.h"
#include "wavefront/stages/photons/shoot_photons.h"

namespace wfrt::inline WFRT_TARGET {

// Its count goes on past the capacity, and then tells how much room is needed.
struct PhotonList {
  Photon* photons = nullptr;
  Index* count = nullptr;
  Index capacity = 0;

  WFRT_INLINE void add(const Float3& position, const Float3& to_light, const Float3& power, Mask lanes) const {
    for_each_lane(lanes && is_nonzero(power), [&](int lane) {
      if (const Index at = push_index(count); at < capacity)
        photons[at] = {
            .position = get_lane(position, lane), .to_light = get_lane(to_light, lane), .power = get_lane(power, lane)};
    });
  }
};

// Where a pass that shoots photons puts them.
struct PhotonStore {
  Span<PhotonShot> shots;  // empty in other passes
  PhotonList surfaces, media;
};

// Stores the photons that have reached their targets, and drops the bounces that photons may not take.
//   reads   rays and their paths, hits, interactions, bounce origins and their bounces
//   writes  paths, bounces
//   queues  photons
struct StorePhotons {
  static constexpr const char* name = "store_photons";
  static constexpr StageKind kind = StageKind::shade;

  PhotonStore store;
  Span<PlannedLight> lights;
  RayQueue wave;
  Queue<HitLanes> hits;
  Queue<SurfaceInteraction> interactions;
  Queue<BounceOrigin> origins;
  QueueList<Bounce> bounces;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    if constexpr (compiled_with(feature::photons)) {
      const UInt shots = wave.paths().load(slot, &Path::cell);
      for_each_unique(shots, active && shots != no_index && hits.load(slot).found(),
                      [&](Index shot, Mask lanes) { arrive(scene, store.shots[shot], slot, lanes); });
    }
  }

 private:
  // Photons ignore the exponents of reflections.
  WFRT_INLINE Float3 power_of(Index slot) const {
    const Float3 throughput = wave.paths().load(slot, &Path::throughput);
    return wave.has_extras ? throughput * wave.extras().load(slot, &PathExtra::outer_throughput) : throughput;
  }

  // Lights have no inverse-square law, so photons cancel theirs.
  WFRT_INLINE static Float gain_at(const PlannedLight& light, Float distance) {
    const Float gain = light.parallel ? Float(1) : square(distance);
    return light.fade_distance > 0 && light.fade_power > 0 ? gain * fade_at(light, distance) : gain;
  }

  WFRT_INLINE void arrive(const SceneView& scene, const PhotonShot& shot, Index slot, Mask active) const {
    constexpr float least_cosine = 0.1F;
    const PlannedLight& light = lights[shot.light];
    const HitLanes hit = hits.load(slot);
    cross_media(scene, shot, slot, hit.t, active);
    UInt flags = 0;
    gather(flags, hit.primitive, active,
           [&](PrimitiveId id) { return UInt(scene.materials[material_of(scene, id)].flags); });
    PathOptics optics = wave.optics().load(slot);
    optics.distance += hit.t;

    const SurfaceInteraction surface = interactions.load(slot);
    const Float3 direction = wave.rays().load(slot, &RayLanes::direction);
    const Float cosine = max(abs(dot(normalize(surface.ray_offset), direction)), Float(least_cosine));
    store.surfaces.add(surface.position, -direction, power_of(slot) * (gain_at(light, optics.distance) / cosine),
                       active && optics.struck != 0U && !has_flag(flags, ignores_photons));

    const Mask struck = optics.struck != 0U || flags >> photon_target_shift == shot.target + 1;
    optics.struck = select(struck, 1U, 0U);
    wave.optics().store(slot, optics, active);
    if (origins) choose_bounces(slot, flags | std::uint32_t{light.photon_flags}, struck, active);
  }

  // Before its target, a photon only goes straight on through what is marked pass_through.
  WFRT_INLINE void choose_bounces(Index slot, UInt flags, Mask struck, Mask active) const {
    const auto code = [](BounceKind way) { return static_cast<std::uint32_t>(way); };
    const Int count = Int(origins.load(slot, &BounceOrigin::count));
    for (int n = 0; any(active &= count > n); ++n) {
      Bounce bounce = bounces[n].load(slot);
      const Mask refracts = bounce.kind != code(BounceKind::reflect) || bounce.eta != 1;
      const Mask passes = !struck && refracts && has_flag(flags, passes_photons);
      const Mask goes_on = struck && select(refracts, refracts_photons(flags), reflects_photons(flags));
      bounce.kind = select(goes_on, bounce.kind, select(passes, code(BounceKind::transmit), code(BounceKind::dropped)));
      bounce.eta = select(passes, 1.0F, bounce.eta);
      bounces[n].store(slot, bounce, active);
    }
  }

  WFRT_INLINE void cross_media(const SceneView& scene, const PhotonShot& shot, Index slot, Float length,
                               Mask active) const {
    if (scene.media.empty()) return;
    const InteriorStack interiors = wave.interiors(slot);
    for (active = interiors.all_hollow(scene, active && interiors[0] != no_index); any(active);) {
      Mask same = false;
      const MediumSet media = take_media(scene, interiors, active, same);
      if (media.empty()) continue;
      if (media.collects_photons && scene.settings.photons.medium_steps > 0)
        leave_trail(scene, shot, slot, length, same);
      Path path = wave.paths().load(slot);
      path.throughput *= media.transmittance(wave.rays().load(slot), 0, length, same);
      wave.paths().store(slot, path, same);
    }
  }

  // As in POV-Ray, the photons along a segment are not dimmed by it.
  WFRT_INLINE void leave_trail(const SceneView& scene, const PhotonShot& shot, Index slot, Float length,
                               Mask active) const {
    constexpr float spacings_per_step = 2;
    const PhotonSettings& settings = scene.settings.photons;
    const RayLanes ray = wave.rays().load(slot);
    const Path path = wave.paths().load(slot);
    const PathOptics optics = wave.optics().load(slot);
    const Float step = max(length * (1 / static_cast<float>(settings.medium_steps)),
                           Float(spacings_per_step * shot.spacing * settings.medium_spacing));
    active &= optics.struck != 0U;
    for (int n = 0;; ++n) {
      const Float t = step * (static_cast<float>(n) + unit_float(path.seed));
      if (none(active &= t < length)) return;
      store.media.add(ray.origin + ray.direction * t, -ray.direction,
                      power_of(slot) * (gain_at(lights[shot.light], optics.distance + t) * step), active);
    }
  }
};

}  // namespace wfrt::inline WFRT_TARGET
