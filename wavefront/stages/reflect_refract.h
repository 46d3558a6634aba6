#pragma once

#include "core/optics.h"
#include "wavefront/wave.h"

namespace wfrt {

// Turns each hit's bounces into rays, which join the pool from `top` on.
struct ReflectRefract {
  static constexpr const char* name = "reflect_refract";
  static constexpr StageKind kind = StageKind::reflect_refract;

  Wave wave;
  RayQueue pool;
  Index top;

  template <class Lanes>
  WFRT_HD void over(const SceneView& scene, Lanes lanes) const {
    for (Index n = 0; (lanes = lanes.where([&](Slot slot) { return wave.contacts[slot].bounces > n; })); ++n) {
      lanes.by([&](Slot slot) { return wave.bounces[n][slot].kind; },
               [&](BounceKind bounce, const Lanes& same) { launch(scene.settings, n, bounce, same); });
    }
  }

 private:
  struct Turn {
    Vec3f direction;
    std::uint32_t ray_kind;
    std::uint32_t levels;  // 1 or 0
  };

  template <class Lanes>
  WFRT_HD void launch(const Settings& settings, Index n, BounceKind bounce_kind, const Lanes& lanes) const {
    const Queue<Bounce> bounces = wave.bounces[n];
    Each<Ray, Lanes> rays;
    Each<Path, Lanes> paths;
    const float t_min = settings.surface_offset > 0 ? 0 : nearest_hit;
    const auto each = [&](const auto& turn_of) {
      lanes.together([&](Slot slot) {
        Bounce bounce = bounces[slot];
        Ray ray = wave.rays.rays[slot];
        Path path = wave.rays.paths[slot];
        LitPoint point = wave.points[slot];
        const Seed seed = derive(path.seed, n);
        Turn turn = turn_of(slot, ray, bounce, seed);
        rays.store(slot, {start_off(point.position, point.lift, turn.direction), t_min, turn.direction, ray.t_max,
                          turn.ray_kind});
        paths.store(slot, {path.weight * bounce.weight, path.alpha * bounce.alpha, bounce.importance, path.cell,
                           path.level + turn.levels, seed});
      });
    };
    if (bounce_kind == BounceKind::reflect) {
      each([&](Slot slot, const Ray& ray, const Bounce& bounce, Seed) {
        return Turn{normalize(reflect_off(ray.direction, bounce.normal, wave.contacts[slot].normal)),
                    ray.kind == direct_ray ? std::uint32_t{reflected_ray} : ray.kind, 1};
      });
    } else if (bounce_kind == BounceKind::diffuse) {
      each([&](Slot, const Ray& ray, const Bounce& bounce, Seed seed) {
        return Turn{cosine_direction(bounce.normal, unit_pair(seed)), ray.kind, 0};
      });
    } else {
      const std::uint32_t always = mask_of(settings.refraction == RefractionRule::normals);
      each([&](Slot, const Ray& ray, const Bounce& bounce, Seed) {
        const std::uint32_t bent = always | mask_of(bounce.bend != 1);
        return Turn{blend(bent, normalize(refract(ray.direction, bounce.normal, bounce.bend)), ray.direction), ray.kind,
                    bent & 1};
      });
    }
    lanes.in_turn([&](Slot slot) {
      const Slot child(top + take_place(&wave.counters->bounces));
      if (bounce_kind == BounceKind::reflect) take_place(&wave.counters->reflected);
      if (bounce_kind == BounceKind::diffuse) take_place(&wave.counters->diffuse);
      pool.rays.store(child, rays[slot]);
      pool.paths.store(child, paths[slot]);
      if (pool.interiors) {
        InteriorList list = wave.rays.interiors[slot];
        if (bounce_kind == BounceKind::transmit) list = list.crossed(wave.contacts[slot].interior);
        pool.interiors.store(child, list);
      }
      if (pool.responses) respond(wave.rays.responses[slot], bounces[slot], child);
    });
  }

  WFRT_HD void respond(Response response, const Bounce& bounce, Slot child) const {
    response.surveyed = no_index;
    if (bounce.kind == BounceKind::diffuse) ++response.gatherings;
    // Only the first exponent of a path applies.
    if (bounce.kind == BounceKind::reflect && bounce.bend != 1 && response.power == 1) {
      Path path = pool.paths[child];
      response.outer *= path.weight;
      response.power = bounce.bend;
      path.weight = white();
      pool.paths.store(child, path);
    }
    pool.responses.store(child, response);
  }
};

}  // namespace wfrt
