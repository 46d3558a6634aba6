#pragma once

#include "core/intersect/solid.h"
#include "wavefront/photon_plan.h"
#include "wavefront/stages/shadow/light_grid.h"
#include "wavefront/stages/shadow/light_sample.h"

namespace wfrt::inline WFRT_TARGET {

// The photons of all shots, from the one numbered `first` on.
struct PhotonRays {
  Span<PhotonShot> shots;
  Span<Index> interiors;
  Index first = 0;

  WFRT_HD Index shot_of(Index photon) const {
    Index low = 0;
    for (Index high = shots.size(); high - low > 1;) {
      const Index middle = (low + high) / 2;
      (shots[middle].photons.first <= photon ? low : high) = middle;
    }
    return low;
  }
};

// Fills the wave with photons, on a spiral over the outline of their target's sphere. A path's cell names its shot, and
// its throughput is the light's colour times the photon's share of the solid angle, or of a parallel beam's area.
//   writes  rays and their paths
struct ShootPhotons {
  static constexpr const char* name = "shoot_photons";
  static constexpr StageKind kind = StageKind::generate;

  PhotonRays source;
  Index first;
  Span<PlannedLight> lights;
  RayQueue wave;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index slot, Mask active) const {
    if constexpr (compiled_with(feature::photons)) {
      const Index photon = source.first + first + slot, number = source.shot_of(photon);
      const PhotonShot& shot = source.shots[number];
      PlannedLight light = lights[shot.light];
      light.fade_distance = 0;  // it fades by the whole path's length
      const UInt n = lane_numbers() + (photon - shot.photons.first), seed = hash_combine(lane_numbers() + photon, 0);
      const Float2 place = place_of(scene.settings.photons, shot, n, seed);
      // Photons pass through what casts no shadow.
      RayLanes ray{.t_min = nearest_hit, .t_max = farthest_hit, .kind = shadow_ray};
      const Float3 power = aim(light, scene.photon_targets[shot.target], place, seed, ray);
      if (light.projected_through != no_index)
        ray.t_min = distance_to_tree(scene, light.projected_through, ray, active);
      active &= is_nonzero(power) && ray.t_min < infinity;
      const Float skipped = approach(scene, tracer, light, scene.photon_targets[shot.target], place, ray, active);
      ray.t_max = select(active, ray.t_max, -1.0F);

      // The stages heed the scene's limits, so photons with limits of their own start ahead or behind.
      const Settings& settings = scene.settings;
      const PhotonSettings& own = settings.photons;
      const int depth = own.max_trace_level > 0 ? 1 + settings.max_trace_level - own.max_trace_level : 1;
      const bool bails_out = own.adc_bailout > 0 && settings.adc_bailout > 0;
      wave.rays().store(slot, ray);
      wave.paths().store(slot, {.throughput = power * (1 / static_cast<float>(shot.photons.count)),
                                .importance = bails_out ? settings.adc_bailout / own.adc_bailout : 1,
                                .cell = select(active, number, no_index),
                                .depth = static_cast<Index>(depth),
                                .seed = seed});
      if (wave.has_extras) wave.extras().store(slot, {});
      wave.optics().store(slot, {.distance = skipped});
      for (Index row = 0; row < wave.interior_rows; ++row)
        wave.interiors(slot).set(row,
                                 row < shot.interiors.count ? source.interiors[shot.interiors.first + row] : no_index);
    }
  }

 private:
  // x is the share of the outline that is nearer to its centre, and y the angle in turns.
  WFRT_INLINE static Float2 place_of(const PhotonSettings& settings, const PhotonShot& shot, UInt n, UInt seed) {
    const auto count = static_cast<float>(shot.photons.count);
    const Float rank = Float(n) + 0.5F;
    const Float jitter = (unit_float(seed) - 0.5F) * settings.jitter / sqrt(4 * pi_f * rank);  // in spacings
    return {rank * (1 / count), golden_sequence(n) + jitter};
  }

  // Single precision cannot aim from a light that is very far away. Unless something is in the way, such a photon
  // starts just before its target, from where the light's rays are as good as parallel. Returns the distance that it
  // skips.
  template <class Tracer>
  WFRT_INLINE static Float approach(const SceneView& scene, const Tracer& tracer, const PlannedLight& light,
                                    const PhotonTarget& target, Float2 place, RayLanes& ray, Mask active) {
    constexpr float far_in_radii = 1000, start_in_radii = 2;
    const Float distance = dot(Float3(target.centre) - ray.origin, ray.direction);
    active &= distance > far_in_radii * target.radius && ray.t_min < distance / 2;
    if (none(active)) return 0;
    const Float3 axis = light.parallel ? Float3(light.axis) : normalize(Float3(target.centre) - ray.origin);
    Float3 across, up;
    orthonormal_basis(axis, across, up);
    const Float2 disc = sample_disc(place) * target.radius;
    const float rest = start_in_radii * target.radius;
    const Float3 start = across * disc.x + up * disc.y + target.centre - ray.direction * Float(rest);
    const RayLanes back{start, 0, -ray.direction, distance - rest - ray.t_min, shadow_ray};
    active &= !tracer.nearest(scene, back, active).found();
    ray.origin = select(active, start, ray.origin);
    ray.t_min = select(active, 0.0F, ray.t_min);
    return select(active, distance - rest, 0.0F);
  }

  // Sets the ray's origin and direction, and returns the power of the whole shot if all its photons were like this one.
  WFRT_INLINE static Float3 aim(const PlannedLight& light, const PhotonTarget& target, Float2 place, UInt seed,
                                RayLanes& ray) {
    Float3 across, up;
    if (light.parallel) {
      orthonormal_basis(Float3(light.axis), across, up);
      const Float2 disc = sample_disc(place) * target.radius;
      const Vec3f centre = target.centre - light.axis * dot(target.centre - light.rounded_position, light.axis);
      ray.origin = across * disc.x + up * disc.y + centre;
      ray.direction = light.axis;
      const Float3 passed = ray.origin + ray.direction * Float(target.radius);
      return sample_light(light, light.rounded_position, passed).radiance * (pi_f * square(target.radius));
    }
    ray.origin = light.rounded_position;
    if (light.area_photons && light.is_area()) {
      const Float2 u = unit_pair(hash_combine(seed, 0));
      const Float3 index{floor(u.x * static_cast<float>(light.area.count_a)),
                         floor(u.y * static_cast<float>(light.area.count_b)), 0};
      ray.origin += offset_in_light(light.area, index, normalize(light.rounded_position - target.centre));
    }
    const Float3 to_target = Float3(target.centre) - ray.origin;
    const Float sine_squared = square(target.radius) / dot(to_target, to_target);
    // 1 - cos, of the cone about the target and of this photon.
    const Float cap = select(sine_squared < 1, sine_squared / (1 + sqrt(1 - sine_squared)), 2.0F), own = cap * place.x;
    const Float3 axis = select(is_nonzero(to_target), normalize(to_target), light.axis);
    orthonormal_basis(axis, across, up);
    const Float2 disc = sample_disc(Float2{own * (2 - own), place.y});
    ray.direction = normalize(across * disc.x + up * disc.y + axis * (1 - own));
    return sample_light(light, {}, ray.direction).radiance * (2 * pi_f * cap);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
