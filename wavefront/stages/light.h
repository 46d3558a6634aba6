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
      if (light.radius > 1e-7F) edge_ = {min(light.falloff, light.radius), light.radius};
    } else if (light.beam == Beam::cylinder && light.radius != 0) {
      edge_ = {0, 1 - light.radius / light.falloff};
    }
  }

  // For area_illumination: stands for one of the light's grid points, and leaves the shadowing as it is.
  Illuminate moved(Vec3f offset, float share) const {
    Illuminate stage = *this;
    stage.position_ += offset;
    stage.light_.colour *= share;
    stage.restart_ = 0;
    return stage;
  }

  template <class Lanes>
  WFRT_HD void over(const SceneView& /*scene*/, const Lanes& lanes) const {
    lanes.where([&](Slot slot) { return wave_.is_lit(slot); }).together([&](Slot slot) { illuminate(slot); });
  }

 private:
  WFRT_HD void illuminate(Slot slot) const {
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

// Adds the current light's diffuse term and highlights on each layer of a point to its radiance.
struct LightLayers {
  static constexpr const char* name = "light";
  static constexpr StageKind kind = StageKind::shade;

  Wave wave;
  bool highlights;

  template <class Lanes>
  WFRT_HD void over(const SceneView& scene, Lanes lanes) const {
    lanes = lanes.where([&](Slot slot) { return wave.is_lit(slot); }).where([&](Slot slot) {
      return largest(abs(wave.shadowed_energy(slot))) > 0;
    });
    for (Index n = 0; lanes; ++n) {
      lanes.by([&](Slot slot) { return wave.samples[n][slot].finish; },
               [&](Index finish, const Lanes& same) { add_layer(scene, n, scene.texturing.finishes[finish], same); });
      lanes = lanes.where([&](Slot slot) { return wave.contacts[slot].layers > n + 1; });
    }
  }

 private:
  // Each term of the finish is a pass of its own, which costs nothing where the finish lacks it.
  template <class Lanes>
  WFRT_HD void add_layer(const SceneView& scene, Index n, Finish finish, const Lanes& lanes) const {
    const Queue<LayerSample> samples = wave.samples[n];
    const Queue<LitLayer> layers = wave.layers[n];
    const auto normal = [&](Slot slot) { return samples[slot].normal; };
    const auto direction = [&](Slot slot) { return wave.rays.rays[slot].direction; };
    const auto to_light = [&](Slot slot) { return wave.incidences[slot].to_light; };
    const auto cosine = [&](Slot slot) { return dot(normal(slot), to_light(slot)); };
    const auto in_front = [&](Slot slot) { return mask_of(cosine(slot) > 0) | wave.contacts[slot].two_sided; };

    Each<float, Lanes> scattered, shine, metal;
    const auto set = [&](auto& term, bool present, const auto& value_at) {
      if (present) lanes.together([&](Slot slot) { term.store(slot, value_at(slot)); });
    };
    lanes.together([&](Slot slot) {
      scattered.store(slot, std::abs(cosine(slot)));
      shine.store(slot, 0.0F);
      metal.store(slot, 0.0F);
    });
    set(scattered, finish.brilliance != 1, [&](Slot slot) { return fast_pow(scattered[slot], finish.brilliance); });
    set(scattered, true, [&](Slot slot) {
      return scattered[slot] * layers[slot].opacity * blend(in_front(slot), finish.diffuse, finish.back_diffuse);
    });
    const std::uint32_t lit_from_behind = mask_of(finish.back_diffuse != 0);
    set(scattered, finish.crand > 0, [&](Slot slot) {
      const float grain = finish.crand * unit_float(derive(wave.points[slot].seed, ~0U));
      return scattered[slot] - blend(in_front(slot) | lit_from_behind, grain, 0.0F);
    });
    set(shine, highlights && finish.phong > 0, [&](Slot slot) {
      return finish.phong * fast_pow(dot(reflect(direction(slot), normal(slot)), to_light(slot)), finish.phong_size);
    });
    set(shine, highlights && finish.specular > 0, [&](Slot slot) {
      const Vec3f halfway = normalize(to_light(slot) - direction(slot));
      return shine[slot] + finish.specular * fast_pow(dot(normal(slot), halfway), finish.specular_size);
    });
    set(metal, finish.metallic != 0, [&](Slot slot) { return finish.metallic * metal_share(cosine(slot)); });

    Each<Rgb, Lanes> colours;
    set(colours, true, [&](Slot slot) {
      LitLayer layer = layers[slot];
      const std::uint32_t shines = in_front(slot) & mask_of((wave.points[slot].lights & LitPoint::gathered) == 0);
      return layer.tint * scattered[slot] +
             mix(layer.gloss, layer.tint, metal[slot]) * blend(shines, shine[slot], 0.0F);
    });
    const Rgb wavelength = scene.settings.irid_wavelength;
    set(colours, finish.irid != 0, [&](Slot slot) {
      const float slant = std::abs(cosine(slot)) + std::abs(dot(normal(slot), direction(slot)));
      return colours[slot] * iridescence(finish.irid, layers[slot].film * slant, wavelength);
    });
    lanes.together([&](auto slot) { wave.add_radiance(slot, colours[slot] * wave.shadowed_energy(slot)); });
  }
};

// Adds each ray's radiance to the film.
struct Deposit {
  static constexpr const char* name = "deposit";
  static constexpr StageKind kind = StageKind::film;

  Wave wave;

  template <class Lanes>
  WFRT_HD void over(const SceneView& scene, const Lanes& lanes) const {
    lanes.where([&](Slot slot) { return dot(abs(wave.radiances[slot]), white()) != 0; }).in_turn([&](Slot slot) {
      Rgb colour = wave.radiances[slot];
      if (wave.rays.responses) colour = wave.rays.responses[slot].applied(colour, scene.settings.radiosity);
      wave.film.add(wave.rays.paths[slot].cell, colour);
    });
  }
};

}  // namespace wfrt
