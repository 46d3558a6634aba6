#include "core/shading/transmittance.h"

#include "core/shading/media.h"
#include "core/shading/optics.h"
#include "core/shading/sky_and_fog.h"
#include "core/shading/surface_layers.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

template <class T>
WFRT_INLINE Vec3<T> pigment_transmittance(const SceneView& scene, const BasicRgbft<T>& pigment) {
  return scene.settings.shadows == ShadowRule::darkest ? Vec3<T>::all(pigment.filter + pigment.transmit)
                                                       : pigment.transmittance();
}

// A LayerSink that sums what each stack lets pass.
struct TransmittanceSink {
  const SceneView& scene;
  const Float3& direction;
  Float caustics_exponent = 0;
  Float3 sum, stack;

  WFRT_INLINE void begin_stack(Float share) { stack = Float3::all(share); }
  WFRT_HD_NOINLINE Mask add_layer(const LayerSample& layer, Mask lanes) {
    Float3 passed = stack * pigment_transmittance(scene, layer.pigment);
    const Mask focuses = lanes && caustics_exponent != 0;
    if (any(focuses))
      passed *= select(focuses, 1 + fast_pow(abs(dot(layer.normal, direction)), caustics_exponent), 1.0F);
    stack = select(lanes, passed, stack);
    return lanes && is_nonzero(stack);
  }
  WFRT_INLINE void end_stack(Mask lanes) { sum = select(lanes, sum + stack, sum); }
};

WFRT_HD_NOINLINE Float3 textured_transmittance(const SceneView& scene, const RayLanes& ray, const HitLanes& hit,
                                               Mask active) {
  Surface surface;
  find_surface(scene, ray, hit, true, active, surface);
  MaterialLanes materials(scene, hit, surface, active);
  TransmittanceSink sink{scene, ray.direction};
  gather(sink.caustics_exponent, materials.interior, active,
         [&](Index interior) { return Float(caustics_scale * scene.interiors[interior].caustics); });
  const Mask behind = dot(surface.normal, ray.direction) > 0, focuses = active && sink.caustics_exponent != 0;
  const Float3 normal = select(behind, -surface.normal, surface.normal);
  // Only caustics depend on bumps.
  for (int bumps = 0; bumps < 2; ++bumps) {
    const Mask lanes = bumps != 0 ? focuses : active && !focuses;
    if (any(lanes))
      SurfaceLayers(scene, hit, surface, ray.direction, normal, behind, bumps != 0, sink).add_all(materials, lanes);
  }
  return sink.sum;
}

// The primitive's colour, if that alone decides what it lets pass.
WFRT_INLINE const Rgbft* uniform_colour(const SceneView& scene, PrimitiveId primitive, const Material& material) {
  const bool parts = kind_of(primitive) == PrimitiveKind::triangle
                         ? run_of(scene, index_of(primitive)).textures != no_index
                     : kind_of(primitive) == PrimitiveKind::solid
                         ? may_texture_parts(scene.geometry.solids[index_of(primitive)].shape.kind)
                         : false;
  return is_uniform_filter(scene, material) && !parts ? &scene.texturing.textures[material.texture].colour : nullptr;
}

}  // namespace

WFRT_HD_NOINLINE Mask TransmittanceWalk::pass(const CrossingList& crossings, RayLanes& ray, Mask active) {
  constexpr float black = 1e-5F;
  constexpr float rounding_of_t = 4e-6F;
  for (int row = 0; row < crossings.rows(); ++row) {
    const HitLanes& hit = crossings[row];
    const Mask left = active && hit.t < infinity;
    if (none(left)) break;
    const Mask lanes = left && hit.t > ray.t_min && hit.t <= crossings.complete_until;
    if (none(lanes)) continue;
    if (compiled_with(feature::textured_shadows) && needs_.fog) pass_fog(ray, hit.t, lanes);
    if (compiled_with(feature::media) && needs_.media) pass_media(ray, hit.t, lanes);

    Float3 passed;
    UInt interior = 0;
    Mask textured = false;
    for_each_unique(hit.primitive, lanes, [&](PrimitiveId primitive, Mask same) {
      const Material& material = scene_.materials[material_of(scene_, primitive)];
      const Rgbft* colour = needs_.detailed ? uniform_colour(scene_, primitive, material)
                                            : &scene_.texturing.textures[material.texture].colour;
      interior = select(same, UInt(material.interior), interior);
      if (compiled_with(feature::photons) && needs_.photons && material.flags >> photon_target_shift != 0 &&
          refracts_photons(material.flags | photon_flags))
        behind_target |= same;
      if (colour != nullptr)
        assign_where(same, passed, pigment_transmittance(scene_, *colour));
      else
        textured |= same;
    });
    if constexpr (compiled_with(feature::textured_shadows)) {
      if (compiled_with(feature::patterned_shadows) && any(textured))
        passed = select(textured, textured_transmittance(scene_, ray, hit, textured), passed);
      if (needs_.interiors)
        for_each_unique(interior, lanes, [&](Index index, Mask same) { cross_interior(index, hit.t, same, passed); });
    }
    passed = scene_.settings.shadows == ShadowRule::darkest ? min(transmittance, passed) : transmittance * passed;
    transmittance = select(lanes, passed, transmittance);
    last_t_ = select(lanes, hit.t, last_t_);
    ray.t_min = select(lanes, hit.t + max(hit.t * rounding_of_t, nearest_blocker), ray.t_min);
    active &= max_component(abs(transmittance)) > black;
  }
  return active && crossings.complete_until < infinity;
}

WFRT_HD_NOINLINE void TransmittanceWalk::pass_fog(const RayLanes& ray, Float t, Mask active) {
  active = interiors().all_hollow(scene_, active);
  if (none(active)) return;
  const MediumSegment fog =
      fog_along(scene_, ray.origin + ray.direction * last_t_, ray.direction, max(t - last_t_, 0.0F), active);
  transmittance = select(active, transmittance * fog.transmittance, transmittance);
  if (!compiled_with(feature::media) || !needs_.atmosphere) return;
  const Float3 left = MediumSet::atmosphere(scene_).transmittance(ray, last_t_, t, active);
  transmittance = select(active, transmittance * left, transmittance);
}

// As in POV-Ray, the media of objects dim only the stretches that end at a surface.
WFRT_HD_NOINLINE void TransmittanceWalk::pass_media(const RayLanes& ray, Float t, Mask active) {
  const InteriorStack stack = interiors();
  for (active = stack.all_hollow(scene_, active && stack[0] != no_index); any(active);) {
    Mask same = false;
    const MediumSet media = take_media(scene_, stack, active, same);
    transmittance = select(same, transmittance * media.transmittance(ray, last_t_, t, same), transmittance);
  }
}

WFRT_HD_NOINLINE void TransmittanceWalk::copy_interiors(const InteriorStack& start, Mask active) {
  Float3 unused;
  start.for_each(active, [&](Index interior, Mask lanes) { cross_interior(interior, 0, lanes, unused); });
}

WFRT_HD_NOINLINE void TransmittanceWalk::cross_interior(Index index, Float t, Mask active, Float3& passed) {
  const Interior& interior = scene_.interiors[index];
  if (!dims(interior)) return;
  const Mask leaves = active && interiors().holds(index);
  if (interior.fade_power > 0 && interior.fade_distance > 0 && any(leaves))
    passed = select(leaves, passed * interior_transmittance(interior, t - last_t_), passed);
  const bool full = depth_ == 0 || any(active && !leaves && interiors()[depth_ - 1] != no_index);
  if (full && depth_ < max_interiors) {
    ++depth_;
    interiors().set(depth_ - 1, no_index);
  }
  const InteriorStack stack = interiors();
  overflowed |= any(stack.cross(index, active, [&](Index n, UInt entries) { stack.set(n, entries); }));
}

}  // namespace wfrt::inline WFRT_TARGET
