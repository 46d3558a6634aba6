// The commonest hits, shaded with no branch for each lane: an opaque plain texture with at most a constant reflection,
// on a triangle, sphere, rod or plane. It gives what HitShader would.
#pragma once

#include "core/surface.h"
#include "wavefront/plan.h"

namespace wfrt {

// How a grouped stage reaches its lanes; here there is one. `together` is for bodies that could be a wide stage's, and
// `apart` for the stage's large scalar code.
struct OneLane {
  Slot slot;

  template <class Body>
  WFRT_HD void together(const Body& body) const {
    body(slot);
  }
  template <class Body>
  WFRT_HD void in_turn(const Body& body) const {
    body(slot);
  }
  template <class Stage>
  WFRT_HD void apart(const Stage& stage, const SceneView& scene) const {
    stage.shade_alone(scene, slot);
  }
};

class QuickShader {
 public:
  WFRT_HD QuickShader(const Wave& wave, const Features& features) : wave_(wave), features_(features) {}

  // Does nothing and returns false if the primitive is not of that kind.
  template <class Lanes>
  WFRT_HD bool try_shade(const SceneView& scene, PrimitiveId primitive, const Lanes& lanes) {
    const PrimitiveKind kind = kind_of(primitive);
    if (kind == PrimitiveKind::solid || kind == PrimitiveKind::instance || !take_coat(scene, primitive)) return false;
    const Index index = index_of(primitive);
    if (kind == PrimitiveKind::triangle) {
      Facet facet(scene, index);
      shade(lanes, [&](const Hit& hit, Vec3f) { return facet.smooth_at(hit.u, hit.v); });
    } else if (kind == PrimitiveKind::sphere) {
      const Sphere sphere = scene.geometry.spheres[index];
      shade(lanes, [&](const Hit&, Vec3f point) { return sphere_surface(sphere, 0, point); });
    } else if (kind == PrimitiveKind::rod) {
      const Rod rod = scene.geometry.rods[index];
      shade(lanes, [&](const Hit&, Vec3f point) { return rod_surface(rod, point); });
    } else {
      const Vec3f normal = narrow(scene.geometry.planes[index].normal);
      const auto distance = static_cast<float>(scene.geometry.planes[index].distance);
      shade(lanes, [&](const Hit&, Vec3f point) { return plane_surface(normal, distance, 0, point); });
    }
    if (features_.reflection && !(reflection_ == Rgb{}))
      lanes.in_turn([&](Slot slot) { ask_reflection(scene.settings, slot); });
    return true;
  }

 private:
  WFRT_HD bool take_coat(const SceneView& scene, PrimitiveId primitive) {
    const Skin& skin = scene.skins[skin_of(scene, primitive)];
    const auto& textures = scene.texturing.textures;
    const Index3 corners = kind_of(primitive) == PrimitiveKind::triangle ? corner_textures(scene, index_of(primitive))
                                                                         : Index3::all(no_index);
    const bool mixed = corners.x != no_index;
    const Texture& texture = textures[mixed ? corners.x : skin.texture];
    if (!texture.plain() || texture.colour.filter != 0 || texture.colour.transmit != 0 ||
        skin.interior_texture != no_index)
      return false;
    const Finish& finish = scene.texturing.finishes[texture.finish];
    const bool constant = finish.reflection_min == finish.reflection_max && finish.reflection_metallic == 0;
    const bool takes_light = finish.diffuse != 0 || finish.phong > 0 || finish.specular > 0;
    if (!constant || !takes_light || (mixed && !mix_as_colours(scene, corners))) return false;

    colour_ = texture.colour.colour;
    colour_by_u_ = mixed ? textures[corners.y].colour.colour - colour_ : Rgb{};
    colour_by_v_ = mixed ? textures[corners.z].colour.colour - colour_ : Rgb{};
    tinted_ = (finish.flags & tinted_by_pigment) != 0 ? 1 : 0;
    unit_layer_ = lit_layer(finish, {}, {}, white(), white(), 1, white());
    glow_ = finish.ambient * scene.settings.ambient_light + finish.emission;
    reflection_ = finish.reflection_max;
    lights_ = LitPoint::lights_of(skin);
    least_lift_ = scene.settings.surface_offset;
    return true;
  }

  WFRT_HD Rgb colour_at(const Hit& hit) const { return colour_ + colour_by_u_ * hit.u + colour_by_v_ * hit.v; }
  WFRT_HD Rgb sheen_of(Rgb colour) const { return colour * tinted_ + Rgb::all(1 - tinted_); }

  template <class Lanes, class SurfaceAt>
  WFRT_HD void shade(const Lanes& lanes, const SurfaceAt& surface_at) const {
    lanes.together([&](auto slot) {
      // Not const: GCC 12 keeps a large const local in memory, and the loop then stays scalar.
      Ray ray = wave_.rays.rays[slot];
      Path path = wave_.rays.paths[slot];
      Hit hit = wave_.hits[slot];
      Surface surface = surface_at(hit, ray.origin + ray.direction * hit.t);
      const Rgb colour = colour_at(hit);
      LitLayer layer = unit_layer_;
      layer.normal = surface.normal * (dot(surface.normal, ray.direction) > 0 ? -1.0F : 1.0F);
      layer.direction = ray.direction;
      layer.tint = path.weight * colour;
      layer.gloss *= path.weight * sheen_of(colour);
      wave_.points.store(
          slot, {surface.position, lift_off(surface, ray.direction, least_lift_), layer.normal, lights_, path.seed});
      wave_.layers.store(slot, layer);
      wave_.radiances.store(slot, {layer.tint * glow_, path.cell});
    });
  }

  WFRT_HD void ask_reflection(const Settings& settings, Slot slot) const {
    Path path = wave_.rays.paths[slot];
    const float importance = path.importance * largest(abs(reflection_));
    if (path.level >= static_cast<std::uint32_t>(settings.max_trace_level) || importance < settings.adc_bailout) return;
    LitPoint point = wave_.points[slot];
    const Rgb weight = path.weight * reflection_ * sheen_of(colour_at(wave_.hits[slot]));
    wave_.bounces.store(take_place(&wave_.counters->bounces),
                        {BounceKind::reflect, slot.index(), point.position, point.lift, point.facing, point.facing,
                         weight, 0, importance, 1, 0, derive(path.seed, 0)});
  }

  const Wave& wave_;
  const Features& features_;
  Rgb colour_, colour_by_u_, colour_by_v_, glow_, reflection_;
  LitLayer unit_layer_;
  float tinted_, least_lift_;
  std::uint32_t lights_;
};

}  // namespace wfrt
