#pragma once

#include "core/optics.h"
#include "wavefront/wave.h"

namespace wfrt {

// Turns bounce i into the ray at `top` + i of the pool.
struct ReflectRefract {
  static constexpr const char* name = "reflect_refract";
  static constexpr StageKind kind = StageKind::reflect_refract;
  static constexpr bool wide = false;

  Wave wave;
  RayQueue pool;
  Index top;

  WFRT_HD void operator()(const SceneView& scene, Slot slot) const {
    Bounce bounce = wave.bounces[slot];
    const Slot parent(bounce.ray), child(top + slot.index());
    Ray ray = wave.rays.rays[parent];
    Path path = wave.rays.paths[parent];
    path = {bounce.weight, bounce.alpha, bounce.importance, path.cell, path.level, bounce.seed};

    if (bounce.kind == BounceKind::reflect) {
      ray.direction = normalize(reflect_off(ray.direction, bounce.normal, bounce.unperturbed));
      if (ray.kind == direct_ray) ray.kind = reflected_ray;
      ++path.level;
      take_place(&wave.counters->reflected);
    } else if (bounce.kind == BounceKind::diffuse) {
      ray.direction = cosine_direction(bounce.normal, unit_pair(bounce.seed));
      take_place(&wave.counters->diffuse);
    } else if (bounce.bend != 1 || scene.settings.refraction == RefractionRule::normals) {
      ray.direction = normalize(refract(ray.direction, bounce.normal, bounce.bend));
      ++path.level;
    }
    ray.origin = start_off(bounce.position, bounce.lift, ray.direction);
    ray.t_min = scene.settings.surface_offset > 0 ? 0 : nearest_hit;

    if (pool.interiors) {
      const InteriorList list = wave.rays.interiors[parent];
      pool.interiors.store(child, bounce.kind == BounceKind::transmit ? list.crossed(bounce.interior) : list);
    }
    if (pool.responses) pool.responses.store(child, respond(wave.rays.responses[parent], bounce, path));
    pool.rays.store(child, ray);
    pool.paths.store(child, path);
  }

 private:
  static WFRT_HD Response respond(Response response, const Bounce& bounce, Path& path) {
    response.surveyed = no_index;
    if (bounce.kind == BounceKind::diffuse) ++response.gatherings;
    // Only the first exponent of a path applies.
    if (bounce.kind == BounceKind::reflect && bounce.bend != 1 && response.power == 1) {
      response.outer *= path.weight;
      response.power = bounce.bend;
      path.weight = white();
    }
    return response;
  }
};

}  // namespace wfrt
