// The stages that fill an OcclusionMap.
#pragma once

#include "wavefront/stages/look/occlusion_map.h"
#include "wavefront/stages/look/opaque_hits.h"

namespace wfrt::inline WFRT_TARGET {

// Each square of this many sites a side shares out one even set of directions (Keller and Heidrich's interleaved
// sampling). The blur weighs all of its sites alike, which leaves no noise.
inline constexpr int interleaving = 4;

// Finds what the camera sees at each site from `first` on, and sends a few rays from there.
//   writes  sites and their occlusions
struct SampleOcclusion {
  static constexpr const char* name = "sample_occlusion";
  static constexpr StageKind kind = StageKind::shadow;

  OcclusionMap map;
  Index first;
  bool any_clear;
  Queue<OcclusionSite> sites;
  float* occlusions;
  std::uint64_t* ray_count;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index item, Mask active) const {
    const Look& look = scene.settings.look;
    const Index slot = first + item, row = slot / map.stride;
    const UInt column = lane_numbers() + slot % map.stride;
    active &= Int(column) < map.columns;
    const CameraRay eye = map.chart.ray({Float(Int(column)) / static_cast<float>(map.columns - 1) - 0.5F,
                                         0.5F - static_cast<float>(row) / static_cast<float>(map.rows - 1)});
    const RayLanes ray{.origin = eye.origin, .t_min = nearest_hit, .direction = eye.direction, .t_max = farthest_hit};
    const HitLanes hit = nearest_opaque(scene, tracer, ray, any_clear, active).hit;
    count_up(ray_count, count_lanes(active));

    const UInt turn = (column & (interleaving - 1U)) + row % interleaving * interleaving;
    OcclusionSite site{.depth = 0};
    Float occlusion = 0;
    if (const Mask lanes = active && hit.found() && look.occlusion_reach > 0; any(lanes)) {
      Surface surface;
      find_surface(scene, ray, hit, false, lanes, surface);
      const Float3 offset = ray_offset(surface, ray.direction, scene.settings.surface_offset);
      const Float3 normal = select(dot(surface.normal, offset) < 0, -surface.normal, surface.normal);
      assign_where(lanes, site, {surface.position, normal, hit.t});
      occlusion = select(lanes, ambient_occlusion(scene, tracer, site, offset, turn, lanes), 0.0F);
    }
    if (look.floor.radius > 0) {
      const Float t = floor_distance(look.floor, ray.origin, ray.direction);
      if (const Mask lanes = active && !hit.found() && t < infinity; any(lanes)) {
        assign_where(lanes, site, {ray.origin + ray.direction * t, look.floor.normal, -t});
        occlusion = select(lanes, floor_shadow(scene, tracer, site.position, turn, lanes), occlusion);
      }
    }
    sites.store(slot, site);
    store_lanes(occlusions + slot, occlusion);
  }

 private:
  // The nth of a site's points in the unit square. `turn` is its number within its square of sites.
  WFRT_INLINE static Float2 sample_point(int n, int count, const UInt& turn) {
    const Float within = (Float(Int((turn * 7U) & 15U)) + 0.5F) / square(interleaving);
    return {(static_cast<float>(n) + within) / static_cast<float>(count),
            golden_sequence(turn + static_cast<std::uint32_t>(n) * 3U)};
  }

  template <class Tracer>
  WFRT_INLINE Float ambient_occlusion(const SceneView& scene, const Tracer& tracer, const OcclusionSite& site,
                                      const Float3& offset, const UInt& turn, Mask active) const {
    constexpr int rays = 4;
    constexpr float above_horizon = 0.94F;  // grazing rays would show the facets of smooth meshes
    const float reach = scene.settings.look.occlusion_reach;
    Float sum = 0;
    for (int n = 0; n < rays; ++n) {
      const Float2 point = sample_point(n, rays, turn);
      const RayLanes ray{.origin = site.position + offset,
                         .t_min = reach * 1e-3F,
                         .direction = sample_cosine_hemisphere(site.normal, Float2{point.x * above_horizon, point.y}),
                         .t_max = reach};
      const Mask leaves = active && dot(ray.direction, offset) > 0;
      const HitLanes hit = nearest_opaque(scene, tracer, ray, any_clear, leaves).hit;
      sum += select(hit.found(), 1 - square(hit.t / reach), 0.0F);
      count_up(ray_count, count_lanes(leaves));
    }
    return sum / rays;
  }

  // Half of the rays go to the whole sky, and half to a wide light.
  template <class Tracer>
  WFRT_INLINE Float floor_shadow(const SceneView& scene, const Tracer& tracer, const Float3& position, const UInt& turn,
                                 Mask active) const {
    constexpr int rays_each = 8;
    constexpr float light_size = 0.05F;  // the squared sine of its angular radius
    const Floor& floor = scene.settings.look.floor;
    Float sum = 0;
    for (int n = 0; n < 2 * rays_each; ++n) {
      const bool to_sky = n < rays_each;
      const Float2 point = sample_point(n % rays_each, rays_each, turn);
      const RayLanes ray{.origin = position,
                         .direction = sample_cosine_hemisphere(Float3(to_sky ? floor.normal : floor.to_light),
                                                               Float2{point.x * (to_sky ? 1 : light_size), point.y}),
                         .t_max = floor.radius};
      const OpaqueHit blocker = nearest_opaque(scene, tracer, ray, any_clear, active);
      sum += select(blocker.hit.found(), 1.0F, 1 - blocker.passed);
    }
    count_up(ray_count, 2 * rays_each * count_lanes(active));
    return sum / (2 * rays_each);
  }
};

// Blurs the occlusions along the rows or the columns, between sites that lie on one surface.
//   reads   sites and occlusions, up to `reach` steps before and after each item
//   writes  other occlusions
struct BlurOcclusion {
  static constexpr const char* name = "blur_occlusion";
  static constexpr StageKind kind = StageKind::film;
  static constexpr int reach = interleaving - 1;

  OcclusionMap map;
  Index first;
  Index step;       // from one item to the next that is blended with it
  float apart;      // the same, in sites
  float tolerance;  // occlusions that differ by more stay apart
  Queue<OcclusionSite> sites;
  const float* from;
  float* to;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index item, Mask /*active*/) const {
    const Index slot = first + item;
    const OcclusionSite site = sites.load(slot);
    if (none(site.depth != 0)) return;
    const Float own = load_lanes(from + slot), per_spacing = 1 / map.spacing_at(abs(site.depth));
    Float sum = 0, weights = 0;
    for (int n = -reach; n <= reach; ++n) {
      const Index at = slot + static_cast<Index>(n) * step;
      const OcclusionSite other = sites.load(at);
      const Float occlusion = load_lanes(from + at);
      const auto steps = static_cast<float>(n < 0 ? -n : n);
      const Float rise = abs(dot(other.position - site.position, site.normal + other.normal)) * per_spacing;
      const Float weight = (interleaving - steps) * saturate(2.5F * dot(site.normal, other.normal) - 0.5F) *
                           saturate(2 - rise / (1 + steps * apart)) * saturate(1 - abs(occlusion - own) / tolerance);
      const Mask alike = site.depth * other.depth > 0;
      sum += select(alike, weight * occlusion, 0.0F);
      weights += select(alike, weight, 0.0F);
    }
    store_lanes(to + slot, select(weights > 0, sum / weights, 0.0F));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
