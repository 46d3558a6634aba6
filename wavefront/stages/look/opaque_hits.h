// The look tells surfaces that are mostly opaque from those that are mostly clear, and sees through the latter.
#pragma once

#include "core/shading/surface_layers.h"
#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

inline constexpr float mostly_clear = 0.35F;

// The share of light that each hit's surface lets pass. Where a pattern decides that, it is taken for a half.
WFRT_INLINE Float clearness_of(const SceneView& scene, const HitLanes& hit, Mask active) {
  Float clearness = 0;
  for_each_lane(active, [&](int lane) {
    const PrimitiveId id = get_lane(hit.primitive, lane);
    const ResolvedMaterial material(scene, material_of(scene, id), get_lane(hit.instance, lane));
    const Index corner = kind_of(id) == PrimitiveKind::triangle ? corner_textures(scene, index_of(id)).x : no_index;
    const Texture& texture = scene.texturing.textures[corner != no_index ? corner : material.texture];
    if (texture.translucent)
      set_lane(clearness, lane, texture.plain() ? saturate(texture.colour.filter + texture.colour.transmit) : 0.5F);
  });
  return clearness;
}

struct OpaqueHit {
  HitLanes hit;
  Float passed = 1;  // what the clear surfaces before it let through
};

// `any_clear` says whether the scene has translucent surfaces at all.
template <class Tracer>
WFRT_HD_NOINLINE OpaqueHit nearest_opaque(const SceneView& scene, const Tracer& tracer, RayLanes ray, bool any_clear,
                                          Mask active) {
  constexpr int most_surfaces = 8;
  OpaqueHit result;
  for (int n = 0; n < most_surfaces && any(active); ++n) {
    const HitLanes hit = tracer.nearest(scene, ray, active);
    active &= hit.found();
    const Float clearness = any_clear ? clearness_of(scene, hit, active) : 0;
    assign_where(active && clearness < mostly_clear, result.hit, hit);
    active &= clearness >= mostly_clear;
    result.passed = select(active, result.passed * clearness, result.passed);
    ray.t_min = select(active, hit.t * (1 + 8 * surface_rounding), ray.t_min);
  }
  return result;
}

}  // namespace wfrt::inline WFRT_TARGET
