// Direct light, one light at a time: Illuminate, then the shadow stage, then LightLayers. After the last light,
// Deposit.
#pragma once

#include "core/air.h"
#include "core/optics.h"
#include "wavefront/wave.h"

namespace wfrt {

// Whether Illuminate's lean form serves the light.
inline bool is_plain(const Light& light) {
  return light.beam == Beam::all_round && !light.parallel && light.fade_distance * light.fade_power <= 0 &&
         light.attenuation == Vec3f{1, 0, 0};
}

// Writes the light's incidence at each lit point, and starts its shadowing.
template <Form form>
struct Illuminate {
  static constexpr const char* name = "illuminate";
  static constexpr StageKind kind = StageKind::shade;
  static constexpr bool wide = true;

  // Conditions that are the same for all points are factors of 1 or 0, since a branch would stop vectorising.
  Illuminate(const Wave& wave, const Light& light, bool casts_shadows)
      : wave_(wave),
        light_(light),
        position_(narrow(light.position)),
        group_mask_(light.group == 0 ? LitPoint::no_global_lights : LitPoint::group_bits),
        parallel_(light.parallel || light.beam == Beam::cylinder ? 1 : 0),
        spot_(light.beam == Beam::spot ? 1 : 0),
        cylinder_(light.beam == Beam::cylinder ? 1 : 0),
        fades_(light.fade_distance > 0 && light.fade_power > 0 ? 1 : 0),
        shadows_(casts_shadows && !light.shadowless ? 1 : 0),
        any_side_(light.area.illumination ? 1 : 0) {
    if (light.beam == Beam::spot) {
      // POV-Ray leaves the soft edge out for a radius of 90 degrees or more, and a cylinder's for a radius of 0.
      if (light.radius > 1e-7F) edge_ = {light.falloff, light.radius};
    } else if (light.beam == Beam::cylinder && light.radius != 0) {
      edge_ = {0, 1 - light.radius / light.falloff};
    }
  }

  WFRT_HD bool needed(Slot slot) const { return wave_.is_lit(slot); }

  // For area_illumination: stands for one of the light's grid points, and leaves the shadowing as it is.
  Illuminate moved(Vec3f offset, float share) const {
    Illuminate stage = *this;
    stage.position_ += offset;
    stage.light_.colour *= share;
    stage.restart_ = 0;
    return stage;
  }

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const LitPoint point = wave_.points[slot];
    const Vec3f offset = position_ - point.position;
    Incidence incidence{normalize(offset), length(offset), light_.colour};
    if constexpr (form == Form::full) shape(incidence, offset);
    incidence.energy *= (point.lights & group_mask_) == light_.group ? 1.0F : 0.0F;
    wave_.incidences.store(slot, incidence);

    const bool faces =
        ((dot(point.facing, incidence.to_light) >= 0) & (largest(abs(incidence.energy)) > 0)) | (any_side_ > 0);
    const bool lit = faces & ((point.lights & LitPoint::unlit) == 0);
    const float reach = lit ? max(incidence.distance - nearest_blocker, 0.0F) * shadows_ : 0;
    Shadowing shadowing{Rgb::all(reach > 0 ? 0 : 1), reach, infinity, -infinity};
    if constexpr (form == Form::full)
      shadowing.visibility = select(restart_ > 0, shadowing.visibility, wave_.shadowings[slot].visibility);
    wave_.shadowings.store(slot, shadowing);
  }

 private:
  WFRT_HD void shape(Incidence& incidence, Vec3f offset) const {
    const float along = -dot(offset, light_.axis);
    const float in_spot = -dot(incidence.to_light, light_.axis);
    const float in_cylinder = along > 0 ? 1 - length(offset + light_.axis * along) / max(light_.falloff, 1e-20F) : 0;
    const float centrality = in_spot * spot_ + max(in_cylinder, 0.0F) * cylinder_;
    const float beam = fast_pow(centrality, light_.tightness) * smooth_step(edge_.x, edge_.y, centrality);
    incidence.to_light = incidence.to_light * (1 - parallel_) - light_.axis * parallel_;
    const float r = incidence.distance = incidence.distance * (1 - parallel_) + along * parallel_;
    const float fade = 2 / (1 + fast_pow(r / max(light_.fade_distance, 1e-20F), light_.fade_power));
    const float attenuation = light_.attenuation.x + r * (light_.attenuation.y + r * light_.attenuation.z);
    const float beamed = spot_ + cylinder_;
    incidence.energy *= (beam * beamed + (1 - beamed)) * (fade * fades_ + (1 - fades_)) / attenuation;
  }

  Wave wave_;
  Light light_;
  Vec3f position_;
  std::uint32_t group_mask_;
  Vec2f edge_{-2, -1};
  float parallel_, spot_, cylinder_, fades_, shadows_, any_side_, restart_ = 1;
};

// For the rare light with `media_attenuation on`.
struct DimByFog {
  static constexpr const char* name = "dim_by_fog";
  static constexpr StageKind kind = StageKind::shadow;
  static constexpr bool wide = false;

  Wave wave;

  WFRT_HD void operator()(const SceneView& scene, Slot slot) const {
    const LitPoint point = wave.points[slot];
    if (!wave.is_lit(slot) || !wave.rays.interiors_at(slot).all_hollow(scene)) return;
    const Incidence incidence = wave.incidences[slot];
    Shadowing shadowing = wave.shadowings[slot];
    shadowing.visibility *=
        fog_along(scene, {.origin = point.position, .direction = incidence.to_light}, max(incidence.distance, 0.0F))
            .passed;
    wave.shadowings.store(slot, shadowing);
  }
};

// Where a point can have several layers, hands its light to each, so that LightLayers reads only its own slot.
struct ShareLight {
  static constexpr const char* name = "share_light";
  static constexpr StageKind kind = StageKind::shade;
  static constexpr bool wide = false;

  Wave wave;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    wave.layer_incidences.store(slot, wave.shadowed_incidence(wave.layer_extras[slot].point));
  }
};

// Adds the current light's diffuse term and highlights to each layer's radiance.
template <Form form>
struct LightLayers {
  static constexpr const char* name = "light";
  static constexpr StageKind kind = StageKind::shade;
  static constexpr bool wide = true;

  Wave wave;
  float highlights;  // 1 or 0
  Rgb irid_wavelength;

  WFRT_HD bool needed(Slot slot) const { return form == Form::full || wave.is_lit(slot); }

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const LitLayer layer = wave.layers[slot];
    const LayerExtra extra = form == Form::full ? wave.layer_extras[slot] : LayerExtra{};
    const Incidence incidence = form == Form::full ? wave.layer_incidences[slot] : wave.shadowed_incidence(slot);
    const float cosine = dot(layer.normal, incidence.to_light);
    const bool in_front = (cosine > 0) | (extra.two_sided > 0);

    const float scattered =
        (in_front ? layer.diffuse : extra.back_diffuse) * fast_pow(std::abs(cosine), layer.brilliance);
    const float grain = (in_front | (extra.back_diffuse != 0)) ? extra.grain : 0;
    const float phong =
        layer.phong * fast_pow(dot(reflect(layer.direction, layer.normal), incidence.to_light), layer.phong_size);
    const float specular = layer.specular * fast_pow(dot(layer.normal, normalize(incidence.to_light - layer.direction)),
                                                     layer.specular_size);
    const Rgb gloss = mix(layer.gloss, layer.tint, layer.metallic * metal_share(cosine));
    Rgb colour = layer.tint * (scattered - grain) + gloss * (in_front ? (phong + specular) * highlights : 0);
    if constexpr (form == Form::full) {
      colour *= iridescence(extra.irid,
                            extra.irid_thickness * (std::abs(cosine) + std::abs(dot(layer.normal, layer.direction))),
                            irid_wavelength);
    }

    Radiance radiance = wave.radiances[slot];
    radiance.colour += colour * incidence.energy;
    wave.radiances.store(slot, radiance);
  }
};

// Adds each layer's radiance to the film.
struct Deposit {
  static constexpr const char* name = "deposit";
  static constexpr StageKind kind = StageKind::film;
  static constexpr bool wide = false;

  Wave wave;

  WFRT_HD void operator()(const SceneView& scene, Slot slot) const {
    if (!wave.layer_extras && !wave.is_lit(slot)) return;
    const Radiance radiance = wave.radiances[slot];
    if (!wave.rays.responses) return wave.film.add(radiance.cell, radiance.colour);
    wave.contribute(scene, radiance.cell, radiance.colour, wave.rays.responses[wave.layer_extras[slot].point]);
  }
};

}  // namespace wfrt
