// The stages that send gather rays over the hemisphere of a point, and turn their light into irradiance records.
#pragma once

#include "wavefront/queues/stage.h"
#include "wavefront/stages/radiosity/irradiance_cache.h"

namespace wfrt::inline WFRT_TARGET {

// As in POV-Ray, a gather ray starts in no interior.
WFRT_INLINE void store_gather_rays(const RayQueue& wave, Index slot, const GatherRequest& request, UInt cells) {
  const UInt n = request.first + slot % block_size + lane_numbers();
  wave.rays().store(slot, {.origin = request.origin,
                           .t_min = nearest_hit,
                           .direction = gather_direction(Float3(request.normal), n, request.count, request.seed),
                           .t_max = farthest_hit,
                           .kind = gathering_ray});
  wave.paths().store(slot, {.alpha = 0,
                            .importance = request.importance,
                            .cell = cells,
                            .depth = request.depth,
                            .seed = hash_combine(UInt(request.seed), n)});
  wave.extras().store(slot, {.outer_throughput = request.throughput, .diffuse_depth = 1});
  if (wave.optics()) wave.optics().store(slot, {});
  for (Index row = 0; row < wave.interior_rows; ++row) wave.interiors(slot).set(row, no_index);
}

// Fills the wave with a block of rays for each request. Their light goes straight to the request's pixel.
//   reads   requests
//   writes  rays and their paths
struct GenerateGatherRays {
  static constexpr const char* name = "generate_gather_rays";
  static constexpr StageKind kind = StageKind::generate;

  const GatherRequest* requests;
  RayQueue wave;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    const GatherRequest& request = requests[slot / block_size];
    store_gather_rays(wave, slot, request, request.cell);
  }
};

// The rays of some sites. Each ray has a film cell of its own, which is its number.
struct SiteRays {
  const IrradianceSite* sites;
  Index per_site;  // whole blocks
};

// Fills the wave with the sites' rays from `first` on.
//   reads   sites
//   writes  rays and their paths
struct GenerateSiteRays {
  static constexpr const char* name = "generate_site_rays";
  static constexpr StageKind kind = StageKind::generate;

  SiteRays source;
  Index first;
  RayQueue wave;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    const Index item = first + slot;
    const IrradianceSite& site = source.sites[item / source.per_site];
    const GatherRequest request{.origin = site.position + site.ray_offset,
                                .normal = site.normal,
                                .throughput = white(),
                                .importance = site.importance,
                                .depth = site.depth,
                                .first = item % source.per_site / block_size * block_size,
                                .count = source.per_site,
                                .seed = site.seed};
    store_gather_rays(wave, slot, request, item + lane_numbers());
  }
};

// Notes how far the wave's rays got.
//   reads   hits
//   writes  distances
struct StoreDistances {
  static constexpr const char* name = "store_distances";
  static constexpr StageKind kind = StageKind::intersect;

  Queue<HitLanes> hits;
  float* distances;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    store_lanes(distances + slot, hits.load(slot, &HitLanes::t));
  }
};

// What a site's rays found.
struct GatheredLight {
  Rgb irradiance, gradient[3];
  float mean_distance;  // the power mean of order -2, in which one near object counts for more than in Ward's
  float noise;          // half the difference between the even and the odd rays' results, on a scale like a display's
};

// Sums each site's rays. An item is a site.
//   reads   sites; the film and the distances, at each ray's number
//   writes  the light of each site
struct ReduceSiteRays {
  static constexpr const char* name = "reduce_site_rays";
  static constexpr StageKind kind = StageKind::film;

  SiteRays source;
  Film film;
  float* distances;
  GatheredLight* lights;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index item) const {
    // The rotational gradient divides by the cosine, which would let one grazing ray decide it.
    constexpr float least_cosine = 0.25F;
    const IrradianceSite& site = source.sites[item];
    const float share = 1 / static_cast<float>(source.per_site);
    Float3 sum, gradient[3], tilt_sum;
    Float inverse_squares = 0, even = 0;
    for (Index first = 0; first < source.per_site; first += lane_count) {
      const Index ray = item * source.per_site + first;
      const UInt n = first + lane_numbers();
      const Float3 colour = film.mean(ray, 1).colour * share, normal = site.normal;
      const Float3 direction = gather_direction(normal, n, source.per_site, site.seed);
      const Float cosine = dot(direction, normal);
      const Float3 tilt = (direction - normal * cosine) * (1 / max(cosine, least_cosine));
      sum += colour;
      even += select((n & 1U) == 0U, 2 * luminance(colour), 0.0F);
      for (int axis = 0; axis < 3; ++axis) gradient[axis] += colour * tilt[axis];
      tilt_sum += tilt * share;
      inverse_squares += share / square(load_lanes(distances + ray));
    }
    GatheredLight light{.irradiance = sum_of_lanes(sum), .mean_distance = 1 / sqrt(sum_of_lanes(inverse_squares))};
    // Even light has no gradient, although the rays are not exactly even.
    for (int axis = 0; axis < 3; ++axis)
      light.gradient[axis] = sum_of_lanes(gradient[axis]) - light.irradiance * sum_of_lanes(tilt_sum[axis]);
    const float of_even = sum_of_lanes(even), of_odd = 2 * luminance(light.irradiance) - of_even;
    light.noise = (sqrt(saturate(of_even)) - sqrt(saturate(of_odd))) / 2;
    lights[item] = light;
  }

 private:
  template <class T>
  WFRT_INLINE static auto sum_of_lanes(const T& value) -> decltype(get_lane(value, 0)) {
    auto sum = get_lane(value, 0);
    for (int lane = 1; lane < lane_count; ++lane) sum += get_lane(value, lane);
    return sum;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
