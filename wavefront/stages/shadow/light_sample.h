// The light that a source gives to a hit, by POV-Ray's formulas.
#pragma once

#include "core/shading/optics.h"
#include "wavefront/light_plan.h"
#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// A light as a point sees it, before shadows.
struct LightSample {
  Float3 to_light;
  Float distance;
  Float3 radiance;
};

// What `fade_distance` and `fade_power` leave of a light.
WFRT_INLINE Float fade_at(const Light& light, Float distance) {
  return 2 / (1 + fast_pow(distance / light.fade_distance, light.fade_power));
}

// `centre` is the light's position, or that of a point of its grid.
WFRT_INLINE LightSample sample_light(const PlannedLight& light, Vec3f centre, const Float3& position) {
  const Float3 offset = centre - position;
  const Float distance = length(offset);
  LightSample sample{offset * (1 / max(distance, 1e-19F)), distance, light.colour};
  if (light.beam != Beam::all_round || light.parallel) {
    const Float along = -dot(offset, light.axis);
    if (light.beam != Beam::all_round) {
      const Float nearness_to_axis =
          light.beam == Beam::spot
              ? -dot(sample.to_light, light.axis)
              : select(along > 0, 1 - length(offset + light.axis * along) / max(light.falloff, 1e-20F), 0.0F);
      sample.radiance *= fast_pow(nearness_to_axis, light.tightness) *
                         smooth_step(light.soft_edge.x, light.soft_edge.y, nearness_to_axis);
    }
    if (light.parallel || light.beam == Beam::cylinder) sample = {-light.axis, along, sample.radiance};
  }
  if (light.fade_distance > 0 && light.fade_power > 0) sample.radiance *= fade_at(light, sample.distance);
  if (!(light.attenuation == Vec3f{1, 0, 0}))
    sample.radiance *=
        1 / (light.attenuation.x + sample.distance * (light.attenuation.y + sample.distance * light.attenuation.z));
  return sample;
}

// The lanes that the light's group may shine on.
WFRT_INLINE Mask is_lit_by(const PlannedLight& light, const ShadingPoint& point) {
  return (point.flags & (light.group == 0 ? ShadingPoint::no_global_lights : ShadingPoint::group_bits)) == light.group;
}

// The lanes in which the sample can show, and so needs a shadow ray.
WFRT_INLINE Mask can_show(const LightSample& sample, const ShadingPoint& point) {
  return dot(point.cull_normal, sample.to_light) >= 0 && max_component(abs(sample.radiance)) > 0;
}

// Whether subsurface scattering takes the place of the finish's diffuse term. It never does for gather rays.
WFRT_INLINE bool scatters_beneath(const Settings& settings, const Finish& finish) {
  return compiled_with(feature::subsurface) && settings.subsurface.enabled && is_nonzero(finish.translucency);
}

// The layers of some hits, as they answer to light.
struct LitSurface {
  const SceneView& scene;
  const QueueList<LitLayer>& layers;
  const PathQueue& paths;
  Index slot;
  const ShadingPoint& point;
  const Float3& direction;  // of the arriving ray

  // The BSDF times the cosine and the throughput: all layers' diffuse terms and highlights. It is 0 in the other lanes.
  WFRT_INLINE Float3 bsdf(const Float3& to_light, bool highlights, Mask active) const {
    Float3 sum;
    for (Index n = 0; any(active &= Int(point.layer_count) > static_cast<int>(n)); ++n) {
      const LitLayer layer = layers[n].load(slot);
      for_each_unique(layer.finish, active, [&](Index finish, Mask lanes) {
        sum = select(lanes, sum + layer_bsdf(layer, scene.texturing.finishes[finish], to_light, highlights), sum);
      });
    }
    return sum;
  }

 private:
  WFRT_INLINE Float3 layer_bsdf(const LitLayer& layer, const Finish& finish, const Float3& to_light,
                                bool highlights) const {
    const Float cosine = dot(layer.normal, to_light);
    const Mask in_front = cosine > 0 || has_flag(point.flags, ShadingPoint::two_sided);
    Float diffuse = finish.brilliance == 1 ? abs(cosine) : fast_pow(abs(cosine), finish.brilliance);
    diffuse *= layer.opacity * select(in_front, finish.diffuse, finish.back_diffuse);
    if (finish.crand > 0) {
      const Float grain = finish.crand * unit_float(hash_combine(paths.load(slot, &Path::seed), ~0U));
      diffuse -= select(in_front || finish.back_diffuse != 0, grain, 0.0F);
    }
    if (scatters_beneath(scene.settings, finish))
      diffuse = select(has_flag(point.flags, ShadingPoint::gathered), diffuse, 0.0F);
    Float3 colour = layer.diffuse_weight * diffuse;

    if (highlights && (finish.phong > 0 || finish.specular > 0)) {
      Float shine = 0;
      if (finish.phong > 0)
        shine = finish.phong * fast_pow(dot(reflect(direction, layer.normal), to_light), finish.phong_size);
      if (finish.specular > 0)
        shine += finish.specular * fast_pow(dot(layer.normal, normalize(to_light - direction)), finish.specular_size);
      const Float3 tint = finish.metallic != 0
                              ? mix(layer.specular_weight, layer.diffuse_weight, finish.metallic * metal_share(cosine))
                              : layer.specular_weight;
      colour += tint * select(in_front && !has_flag(point.flags, ShadingPoint::gathered), shine, 0.0F);
    }
    if (finish.irid != 0)
      colour *= iridescence(finish.irid, layer.film_thickness * (abs(cosine) + abs(dot(layer.normal, direction))),
                            scene.settings.irid_wavelength);
    return colour;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
