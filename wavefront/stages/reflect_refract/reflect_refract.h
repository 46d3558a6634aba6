#pragma once

#include "core/shading/optics.h"
#include "core/shading/surface.h"
#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// Turns the hits' bounces of one kind into rays. Each kind has a pass of its own, so that neighbours in the pool go
// alike.
//   reads   rays and their paths, interactions, bounce origins and their bounces
//   queues  rays, in the pool from `pool_size` on. The integrator sizes the wave so that they fit.
struct ReflectRefract {
  static constexpr const char* name = "reflect_refract";
  static constexpr StageKind kind = StageKind::reflect_refract;

  BounceKind bounce_kind;
  RayQueue wave;
  Queue<SurfaceInteraction> interactions;
  Queue<BounceOrigin> origins;
  QueueList<Bounce> bounces;
  RayQueue pool;
  Index pool_size;
  Counters* counters;

  WFRT_HD void operator()(const SceneView& scene, Index slot, Mask active) const {
    const Int count = Int(origins.load(slot, &BounceOrigin::count));
    for (int n = 0; any(active &= count > n); ++n) {
      const Mask lanes = active && bounces[n].load(slot, &Bounce::kind) == static_cast<std::uint32_t>(bounce_kind);
      if (any(lanes)) spawn(scene.settings, slot, bounce_kind, bounces[n].load(slot), n, lanes);
    }
  }

  // `n` tells the hit's children apart.
  WFRT_INLINE void spawn(const Settings& settings, Index slot, BounceKind way, const Bounce& bounce, Index n,
                         Mask lanes) const {
    const BounceOrigin origin = origins.load(slot);
    RayLanes ray = wave.rays().load(slot);
    Path path = wave.paths().load(slot);
    path.seed = hash_combine(path.seed, n);
    switch (way) {
      case BounceKind::reflect:
        ray.direction = normalize(reflect_off(ray.direction, bounce.normal, origin.normal));
        ray.kind = select(ray.kind == direct_ray, UInt(reflected_ray), ray.kind);
        path.depth += 1U;
        count_up(&counters->reflected_rays, count_lanes(lanes));
        break;
      case BounceKind::transmit: {
        const Mask bent = settings.refraction == RefractionRule::normals || bounce.eta != 1;
        if (any(lanes && bent))
          ray.direction = select(bent, normalize(refract(ray.direction, bounce.normal, bounce.eta)), ray.direction);
        path.depth = select(bent, path.depth + 1U, path.depth);
        break;
      }
      case BounceKind::diffuse:
        ray.direction = sample_cosine_hemisphere(bounce.normal, unit_pair(path.seed));
        count_up(&counters->diffuse_rays, count_lanes(lanes));
        break;
      case BounceKind::disperse:
      case BounceKind::dropped: break;
    }
    const SurfaceInteraction from = interactions.load(slot);
    ray.origin = offset_ray_origin(from.position, from.ray_offset, ray.direction);
    ray.t_min = settings.surface_offset > 0 ? 0 : nearest_hit;
    if constexpr (compiled_with(feature::mesh_camera)) ray.t_max = farthest_hit;
    path.throughput *= bounce.weight;
    path.alpha *= bounce.alpha;
    path.importance = bounce.importance;

    const Index child = pool_size + push_index(&counters->spawned_rays, count_lanes(lanes));
    if (compiled_with(feature::radiosity) && pool.has_extras)
      pool.extras().store_compressed(child, next_extra(slot, bounce, path), lanes);
    if (pool.optics()) pool.optics().store_compressed(child, wave.optics().load(slot), lanes);
    pool.rays().store_compressed(child, ray, lanes);
    pool.paths().store_compressed(child, path, lanes);
    if (pool.interior_rows == 0) return;
    const UInt order = compressed_lanes(lanes);
    const Mask overflowed = wave.interiors(slot).cross(
        origin.interior, lanes && way == BounceKind::transmit,
        [&](Index row, UInt entries) { pool.interiors(child).set(row, permute(entries, order)); });
    if (any(overflowed)) atomic_or(&counters->overflows, interior_overflow);
  }

 private:
  WFRT_INLINE PathExtra next_extra(Index slot, const Bounce& bounce, Path& path) const {
    PathExtra extra = wave.extras().load(slot);
    if (bounce_kind == BounceKind::diffuse) extra.diffuse_depth += 1U;
    // Only the first exponent of a path applies.
    const Mask raised = bounce.exponent != 1 && extra.exponent == 1;
    extra.outer_throughput = select(raised, extra.outer_throughput * path.throughput, extra.outer_throughput);
    extra.exponent = select(raised, bounce.exponent, extra.exponent);
    path.throughput = select(raised, white(), path.throughput);
    return extra;
  }
};

// Fills the wave from the pool, where that wave's children will overwrite the rays.
//   reads   the pool from `first` on
//   writes  rays and their paths
struct PopRays {
  static constexpr const char* name = "pop_rays";
  static constexpr StageKind kind = StageKind::reflect_refract;

  RayQueue pool;
  Index first;
  RayQueue wave;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    for (Index row = 0; row < pool.row_count(); ++row)
      store_lanes(wave.row(row) + slot, load_lanes(pool.row(row) + first + slot));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
