#pragma once

#include "wavefront/stages/radiosity/irradiance_cache.h"
#include "wavefront/stages/shade/layer_shader.h"

namespace wfrt::inline WFRT_TARGET {

// The most blocks of gather rays for a hit that no record reaches.
inline constexpr Index most_gather_blocks = 4;

// Radiosity at the hits of the shade stage. A path's first diffuse hit looks in the cache, and later ones send one ray.
struct IndirectLight {
  IrradianceCache cache;
  GatherRequest* requests = nullptr;  // the free end of their stack
  float pixel_share = 1;              // of each camera ray

  // Set in the prepass, where hits only ask for the records that they lack.
  IrradianceSite* sites = nullptr;
  Index* site_count = nullptr;
  Index site_capacity = 0;

  // Returns the radiance that is known at once.
  WFRT_HD_NOINLINE Float3 add(const SceneView& scene, const ShadedHit& hit, const Float3& ray_offset, const Path& path,
                              const PathExtra& extra, const LayerShader& shader, Mask active, BounceList& bounces,
                              Counters* counters) const {
    const Radiosity& radiosity = scene.settings.radiosity;
    active &= Int(extra.diffuse_depth) < radiosity.recursion_limit && is_nonzero(shader.albedo);
    const Float3 weight = shader.albedo * radiosity.brightness;
    const Float3 normal = radiosity.use_bumps ? normalize(shader.albedo_normal) : hit.normal;
    const Float importance = path.importance * max_component(abs(weight));
    bounces.add({.kind = static_cast<std::uint32_t>(BounceKind::diffuse),
                 .normal = normal,
                 .weight = weight,
                 .importance = importance},
                active && hit.gathered);

    const Float3 throughput = extra.outer_throughput * path.throughput * weight;
    constexpr float per_usual_albedo = 1.5F;  // so that a light surface that is seen directly counts in full
    const Float visible = min(per_usual_albedo * max_component(abs(throughput)), 1.0F);
    active &= !hit.gathered && visible >= scene.settings.adc_bailout;
    if (none(active)) return {};
    if (sites != nullptr) {
      place_sites(hit, ray_offset, path, visible, active, counters);
      return {};
    }

    Float3 irradiance;
    const Mask known = cache.interpolate(hit.position, hit.normal, normal, active, irradiance);
    const Float3 origin = hit.position + ray_offset;
    const Int blocks = Int(ceil(square(visible) * (most_gather_blocks * pixel_share)));
    for_each_lane(active && !known, [&](int lane) {
      const auto count = static_cast<Index>(max(get_lane(blocks, lane), 1));
      GatherRequest* request = requests + push_index(&counters->gather_requests, count);
      for (Index block = 0; block < count; ++block) {
        request[block] = {.origin = get_lane(origin, lane),
                          .normal = get_lane(normal, lane),
                          .throughput = get_lane(throughput, lane) / static_cast<float>(count * block_size),
                          .importance = get_lane(importance, lane),
                          .cell = get_lane(path.cell, lane),
                          .depth = get_lane(path.depth, lane),
                          .first = block * block_size,
                          .count = count * block_size,
                          .seed = hash_combine(~get_lane(path.seed, lane), 0)};
      }
    });
    return select(known, path.throughput * weight * irradiance, Vec3f{});
  }

 private:
  WFRT_HD void place_sites(const ShadedHit& hit, const Float3& ray_offset, const Path& path, Float importance,
                           Mask active, Counters* counters) const {
    // A record's mean weight over its reach is a third, so this asks for about three times as many records.
    constexpr float wanted_coverage = 2;
    const Float facing = abs(dot(hit.direction, hit.normal));
    for_each_lane(active && cache.coverage(hit.position, hit.normal, importance, active) < wanted_coverage,
                  [&](int lane) {
                    const Index at = push_index(site_count);
                    if (at >= site_capacity) return atomic_or(&counters->overflows, site_overflow);
                    sites[at] = {.position = get_lane(hit.position, lane),
                                 .normal = get_lane(hit.normal, lane),
                                 .ray_offset = get_lane(ray_offset, lane),
                                 .facing = get_lane(facing, lane),
                                 .importance = get_lane(importance, lane),
                                 .depth = get_lane(path.depth, lane),
                                 .seed = hash_combine(~get_lane(path.seed, lane), 0)};
                  });
  }
};

}  // namespace wfrt::inline WFRT_TARGET
