#pragma once

#include "core/shading/optics.h"
#include "core/texture/texture.h"
#include "wavefront/plan.h"
#include "wavefront/stages/shade/bounce_list.h"

namespace wfrt::inline WFRT_TARGET {

// What all layers of a hit have in common.
struct ShadedHit {
  Float3 position;
  Float3 direction;  // of the arriving ray
  Float3 normal;     // unperturbed, and turned to face the ray
  Float distance;
  UInt interior;
  Mask behind;     // the ray arrives from within
  Mask two_sided;  // double_illuminate
  Mask gathered;   // by a gather ray
  Float band;      // see PathOptics
};

// The LayerSink of the shade stage. It sums the layers' own glow and their diffuse albedo, lists those that need direct
// light, and asks for reflected and transmitted rays.
class LayerShader {
 public:
  WFRT_INLINE LayerShader(const SceneView& scene, const ShadingSwitches& switches, const ShadedHit& hit,
                          const Path& path, const InteriorStack& interiors, const QueueList<LitLayer>& layers,
                          Index slot, BounceList& bounces, Counters* counters)
      : scene_(scene),
        switches_(switches),
        hit_(hit),
        path_(path),
        interiors_(interiors),
        layers_(layers),
        slot_(slot),
        bounces_(bounces),
        counters_(counters),
        may_bounce_(Int(path.depth) < scene.settings.max_trace_level) {}

  WFRT_INLINE void begin_stack(Float share) {
    share_ = share;
    top_finish_ = nullptr;
    transmittance_ = white();
    reflects_ = false;
  }

  WFRT_HD_CALLED Mask add_layer(const LayerSample& layer, Mask lanes) {
    const Finish& finish = scene_.texturing.finishes[layer.finish];
    const RgbftLanes& pigment = layer.pigment;
    if (!switches_.lit) {
      radiance = select(lanes, radiance + pigment.colour * path_.throughput * share_, radiance);
      return false;
    }
    if (top_finish_ == nullptr) {
      top_finish_ = &finish;
      top_normal_ = layer.normal;
    }
    const Float filtered = scene_.settings.before_3_7 ? pigment.filter * max_component(pigment.colour) : pigment.filter;
    LayerWeights weights{
        .throughput = transmittance_, .opacity = 1 - filtered - pigment.transmit, .specular_tint = white()};
    Float3 layer_transmittance = pigment.transmittance();
    if ((finish.flags & tinted_by_pigment) != 0) {
      weights.specular_tint = pigment.colour * weights.opacity;
      layer_transmittance = select(hit_.behind, Float3::all(pigment.filter + pigment.transmit), layer_transmittance);
    }
    transmittance_ = select(lanes, transmittance_ * layer_transmittance, transmittance_);

    add_local_light(layer, finish, weights, lanes);
    if (compiled_with(feature::radiosity) && switches_.radiosity) add_albedo(layer, finish, weights, lanes);
    if (finish.reflects()) add_reflection(layer, finish, weights, lanes);
    return lanes && shows(transmittance_);
  }

  WFRT_INLINE void end_stack(Mask lanes) {
    if (!switches_.lit) return;
    const Mask transmits = lanes && may_bounce_ && shows(transmittance_) && switches_.transmission;
    if (any(transmits)) add_transmission(transmits);
    if (any(reflects_)) bounces_.add(reflection_, reflects_);
  }

  Float3 radiance;       // ambient light and emission
  UInt layer_count = 0;  // of those that need direct light
  Float3 cull_normal;
  Float3 albedo;         // for indirect light
  Float3 albedo_normal;  // the layers' normals, each by its albedo

 private:
  // How a layer shows.
  struct LayerWeights {
    Float3 throughput;  // through the layers above it
    Float opacity;
    Float3 specular_tint;  // tints its highlights and reflection
  };

  WFRT_INLINE Mask shows(const Float3& passed) const { return abs(luminance(passed)) > scene_.settings.adc_bailout; }
  WFRT_INLINE Float cosine_at(const Float3& normal) const { return abs(dot(hit_.direction, normal)); }

  WFRT_INLINE Float exposed(Float share, const Finish& finish) const {
    if (!compiled_with(feature::radiosity) || !switches_.radiosity || finish.diffuse == 0) return share;
    return select(hit_.gathered, share, share * scene_.settings.look.exposure);
  }

  WFRT_HD_CALLED Float film_thickness(const Finish& finish, Mask lanes) const {
    if (!compiled_with(feature::patterns) || finish.irid_turbulence == 0) return finish.irid_thickness;
    const Float swirl = turbulence_at(scene_, {.octaves = 5}, scene_.settings.in_file(widen(hit_.position)), 0, lanes);
    return finish.irid_thickness * (1 + finish.irid_turbulence * (2 * swirl - 1));
  }
  WFRT_HD_CALLED Float3 film_colour(const Finish& finish, const Float3& normal, Mask lanes) const {
    return iridescence(finish.irid, 2 * cosine_at(normal) * film_thickness(finish, lanes),
                       scene_.settings.irid_wavelength);
  }

  // Adds the layer's own glow, and leaves the rest to the shadow stage.
  WFRT_INLINE void add_local_light(const LayerSample& layer, const Finish& finish, const LayerWeights& weights,
                                   Mask lanes) {
    const Settings& settings = scene_.settings;
    const Rgb ambient = switches_.radiosity && !settings.before_3_7 && !settings.look.metered
                            ? Rgb{}
                            : finish.ambient * settings.ambient_light;
    const Float3 throughput = path_.throughput * weights.throughput * exposed(share_, finish),
                 tint = throughput * layer.pigment.colour;
    radiance = select(lanes, radiance + tint * (ambient + finish.emission) * weights.opacity, radiance);

    const bool has_diffuse = finish.diffuse != 0 || finish.back_diffuse != 0,
               has_highlights = finish.phong > 0 || finish.specular > 0;
    const Mask diffuse = has_diffuse && max_component(abs(tint)) * weights.opacity != 0;
    const Mask specular = has_highlights && !hit_.gathered && is_nonzero(throughput);
    lanes &= diffuse || specular;
    if (none(lanes)) return;
    // If two layers disagree on the normal, no light is culled.
    const Float3 facing = select(hit_.two_sided || finish.back_diffuse != 0, Vec3f{}, layer.normal);
    cull_normal = select(lanes, select(layer_count == 0U || cull_normal == facing, facing, Vec3f{}), cull_normal);
    const LitLayer lit{.normal = layer.normal,
                       .finish = layer.finish,
                       .diffuse_weight = tint,
                       .specular_weight = throughput * weights.specular_tint * finish.highlight_tint,
                       .opacity = weights.opacity,
                       .film_thickness = finish.irid != 0 ? film_thickness(finish, lanes) : 0};
    if (!layers_.append(slot_, layer_count, lit, lanes)) atomic_or(&counters_->overflows, layer_overflow);
  }

  WFRT_INLINE void add_albedo(const LayerSample& layer, const Finish& finish, const LayerWeights& weights, Mask lanes) {
    const Float3 own = weights.throughput * layer.pigment.colour *
                       (exposed(share_, finish) * weights.opacity * finish.gathered_diffuse);
    albedo = select(lanes, albedo + own, albedo);
    if (scene_.settings.radiosity.use_bumps)
      albedo_normal = select(lanes, albedo_normal + layer.normal * max_component(abs(own)), albedo_normal);
  }

  WFRT_HD_CALLED void add_reflection(const LayerSample& layer, const Finish& finish, const LayerWeights& weights,
                                     Mask lanes) {
    const Float index =
        (finish.flags & fresnel_reflection) != 0 ? interiors_.fresnel_index(scene_, hit_.interior, lanes) : 1;
    Reflectivity share = reflectivity(finish, layer.pigment.colour, cosine_at(layer.normal), index);
    if ((finish.flags & conserve_energy) != 0)
      transmittance_ = select(lanes, transmittance_ * min(white(), white() - share.colour), transmittance_);
    const Float importance = path_.importance * min(abs(luminance(weights.throughput)), 1.0F) * share.importance;
    lanes &= may_bounce_ && bounces_.worth_tracing(importance) && switches_.reflection;
    if (none(lanes)) return;
    if (finish.irid != 0) share.colour *= film_colour(finish, layer.normal, lanes);
    const Bounce bounce{.kind = static_cast<std::uint32_t>(BounceKind::reflect),
                        .normal = layer.normal,
                        .weight = share.colour * weights.specular_tint * share_,
                        .importance = importance,
                        .exponent = 1 / finish.reflection_exponent};
    // The layers that face as the top one does make up the stack's own reflection.
    const Mask first = lanes && !reflects_ && layer.normal == top_normal_;
    const Mask merges = any(reflects_) ? lanes && reflects_ && reflection_.can_merge(bounce) : reflects_;
    if (any(merges)) assign_where(merges, reflection_, bounce.merged(reflection_));
    assign_where(first, reflection_, bounce);
    reflects_ |= first;
    bounces_.add(bounce, lanes && !first && !merges);
  }

  // Sends on the light that the whole stack has passed.
  WFRT_HD_CALLED void add_transmission(Mask lanes) {
    const bool by_stack = scene_.settings.refraction == RefractionRule::interiors;
    Float3 attenuation;
    Float ior = 1;
    const Mask within = interiors_.holds(hit_.interior);
    for_each_unique(hit_.interior, lanes, [&](Index index, Mask same) {
      const Interior& interior = scene_.interiors[index];
      attenuation = select(same, Rgb::all(interior.refraction), attenuation);
      ior = select(same, interior.ior, ior);
      if (interior.fade_distance > 0 && any(same && within))
        attenuation =
            select(same && within, attenuation * interior_transmittance(interior, hit_.distance), attenuation);
    });
    attenuation *= share_;
    Float eta = by_stack ? interiors_.eta(scene_, hit_.interior, ior, lanes) : select(hit_.behind, ior, 1 / ior);
    Mask splits = false;
    if (compiled_with(feature::dispersion) && switches_.dispersion) {
      const Float dispersion = interiors_.relative_dispersion(scene_, hit_.interior, lanes);
      splits = dispersion != 1 && hit_.band == PathOptics::white_light;
      eta = select(dispersion != 1 && !splits, eta * fast_pow(dispersion, hit_.band), eta);
    }
    const Float importance = path_.importance * max_component(abs(transmittance_));
    const Mask totally_reflected = lanes && !splits && refracted_cosine_squared(cosine_at(top_normal_), eta) < 0;
    bounces_.add({.kind = select(splits, static_cast<std::uint32_t>(BounceKind::disperse),
                                 static_cast<std::uint32_t>(BounceKind::transmit)),
                  .normal = select(eta == 1 && !splits, hit_.normal, top_normal_),
                  .weight = attenuation * transmittance_,
                  .alpha = luminance(attenuation) * min(abs(luminance(transmittance_)), 1.0F),
                  .importance = importance,
                  .eta = eta},
                 lanes && !totally_reflected);
    if (none(totally_reflected)) return;
    // POV-Ray's total internal reflection ignores the filter, and replaces the stack's own reflection.
    if (by_stack) reflects_ &= !totally_reflected;
    const Float3 tint = !by_stack                ? transmittance_
                        : top_finish_->irid != 0 ? film_colour(*top_finish_, top_normal_, totally_reflected)
                                                 : Float3(white());
    bounces_.add({.kind = static_cast<std::uint32_t>(BounceKind::reflect),
                  .normal = top_normal_,
                  .weight = attenuation * tint,
                  .importance = importance,
                  .eta = compiled_with(feature::photons) && switches_.shooting ? eta : Float(1)},
                 totally_reflected);
  }

  const SceneView& scene_;
  const ShadingSwitches& switches_;
  const ShadedHit& hit_;
  const Path& path_;
  InteriorStack interiors_;
  const QueueList<LitLayer>& layers_;
  Index slot_;
  BounceList& bounces_;
  Counters* counters_;
  Mask may_bounce_;

  // The current stack.
  Float share_;
  Float3 transmittance_;  // by its layers so far
  const Finish* top_finish_ = nullptr;
  Float3 top_normal_;
  Mask reflects_;
  Bounce reflection_{};
};

}  // namespace wfrt::inline WFRT_TARGET
