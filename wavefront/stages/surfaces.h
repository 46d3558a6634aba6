#pragma once

#include "core/surface.h"
#include "wavefront/plan.h"
#include "wavefront/stages/paint.h"
#include "wavefront/stages/sky.h"

namespace wfrt {

// Reads rays and hits. Writes each hit's point, contact and texture samples, and starts each ray's radiance with its
// fog and sky. The lean form knows only plain textures on triangles, spheres, rods and planes.
template <Form form>
struct FindSurfaces {
  static constexpr const char* name = "find_surfaces";
  static constexpr StageKind kind = StageKind::shade;

  Wave wave;
  Features features;

  template <class Lanes>
  WFRT_HD void over(const SceneView& scene, const Lanes& lanes) const {
    lanes.together([&](Slot slot) {
      wave.set_unlit(slot);
      wave.contacts.store(slot, {});
      wave.radiances.store(slot, {});
    });
    const Lanes rays = lanes.where([&](Slot slot) { return wave.rays.paths[slot].cell != no_index; });
    if (form == Form::full && features.fog) rays.in_turn([&](Slot slot) { pass_air(scene, wave, slot); });
    const Lanes hits = rays.where([&](Slot slot) { return wave.hits[slot].found(); });
    reach_sky<form>(scene, wave, features.alpha, rays.without(hits));
    if (hits) meet(scene, hits);
  }

 private:
  enum class Route : Index { plain, stack, alone };

  // What a primitive wears.
  struct Coat {
    Route route;
    Rgbft colour;
    Index finish;
    SkinTraits traits;
  };

  WFRT_HD auto primitives() const {
    return [this](Slot slot) { return wave.hits[slot].primitive; };
  }

  template <class Lanes>
  WFRT_HD void meet(const SceneView& scene, Lanes hits) const {
    Lanes alone = hits.where([&](Slot slot) { return wave.hits[slot].instance != no_index; });
    hits = hits.without(alone);
    Each<Index, Lanes> skins;
    Each<Coat, Lanes> coats;
    const auto skin_at = [&](Slot slot) { return skins[slot]; };
    const auto on_route = [&](Route route) {
      return hits.where([&](Slot slot) { return coats[slot].route == route; });
    };
    hits.fetch(skins, primitives(), [&](PrimitiveId primitive) { return skin_of(scene, primitive); });
    hits.fetch(coats, skin_at, [&](Index skin) { return coat_of(scene, scene.skins[skin]); });
    if constexpr (form == Form::full) {
      if (features.part_textures) dress_parts(scene, hits, coats);
      alone.in_turn([&](Slot slot) { meet_alone(scene, wave, features.bumps, slot); });
      alone = on_route(Route::alone);
      alone.in_turn([&](Slot slot) { meet_alone(scene, wave, features.bumps, slot); });
      hits = hits.without(alone);
    }

    Each<Surface, Lanes> surfaces;
    Each<Vec3d, Lanes> exact_points;
    hits.by([&](Slot slot) { return kind_of(wave.hits[slot].primitive); },
            [&](PrimitiveKind shape, const Lanes& same) { locate(scene, shape, same, surfaces, exact_points); });
    const float least_lift = scene.settings.surface_offset;
    hits.together([&](auto slot) {
      Coat coat = coats[slot];
      const Vec3f normal = touch(wave, slot, surfaces[slot], coat.traits, least_lift, 1);
      wave.samples[0].store(slot, {coat.colour, normal, coat.finish, 1, 1});
    });
    if constexpr (form == Form::full) {
      on_route(Route::stack).by(skin_at, [&](Index skin, const Lanes& same) {
        paint_stack(scene, wave, scene.skins[skin], features.bumps, same, exact_points);
      });
    }
  }

  static WFRT_HD Coat coat_of(const SceneView& scene, const Skin& skin) {
    const Texture& texture = scene.texturing.textures[skin.texture];
    Coat coat{Route::plain, texture.colour, texture.finish, SkinTraits(skin)};
    if constexpr (form == Form::full) {
      if (!texture.plain())
        coat.route = scene.texturing.programs[texture.program].pattern == no_index ? Route::stack : Route::alone;
      if (skin.interior_texture != no_index || (skin.flags & (needs_uv | cutaway_textures)) != 0)
        coat.route = Route::alone;
    }
    return coat;
  }

  // Triangles and blobs can have textures of their own. Corners that differ in colour alone make a plain coat.
  template <class Lanes>
  WFRT_HD void dress_parts(const SceneView& scene, const Lanes& hits, Each<Coat, Lanes>& coats) const {
    hits.by(primitives(), [&](PrimitiveId primitive, const Lanes& same) {
      const Index3 corners =
          kind_of(primitive) == PrimitiveKind::triangle ? corner_textures(scene, index_of(primitive)) : no_corners();
      if (corners.x == no_index && !has_textured_parts(scene, primitive)) return;
      const Skin& skin = scene.skins[skin_of(scene, primitive)];
      if (corners.x == no_index || !mix_as_colours(scene, corners) || skin.interior_texture != no_index)
        return same.together([&](auto slot) { coats.store(slot, {Route::alone}); });
      const auto& textures = scene.texturing.textures;
      Coat coat{Route::plain, textures[corners.x].colour, textures[corners.x].finish, SkinTraits(skin)};
      const Rgb by_u = textures[corners.y].colour.colour - coat.colour.colour;
      const Rgb by_v = textures[corners.z].colour.colour - coat.colour.colour;
      same.together([&](auto slot) {
        Coat mixed = coat;
        mixed.colour.colour += by_u * wave.hits[slot].u + by_v * wave.hits[slot].v;
        coats.store(slot, mixed);
      });
    });
  }

  static WFRT_HD Index3 no_corners() { return Index3::all(no_index); }

  static WFRT_HD bool has_textured_parts(const SceneView& scene, PrimitiveId primitive) {
    return kind_of(primitive) == PrimitiveKind::solid &&
           may_texture_parts(scene.geometry.solids[index_of(primitive)].shape.kind);
  }

  template <class Lanes>
  WFRT_HD void locate(const SceneView& scene, PrimitiveKind shape, const Lanes& lanes, Each<Surface, Lanes>& surfaces,
                      Each<Vec3d, Lanes>& exact_points) const {
    const auto& geometry = scene.geometry;
    // Locals here are not const: GCC 12 keeps a large const one in memory, and the loop then stays scalar.
    const auto each_from = [&](const auto& record_of, const auto& surface_of) {
      Each<decltype(record_of(0)), Lanes> records;
      lanes.fetch(records, primitives(), [&](PrimitiveId primitive) { return record_of(index_of(primitive)); });
      lanes.together([&](auto slot) {
        Ray ray = wave.rays.rays[slot];
        Hit hit = wave.hits[slot];
        surfaces.store(slot, surface_of(records[slot], hit, ray.origin + ray.direction * hit.t));
      });
      if (form == Form::full && features.patterns)
        lanes.together([&](auto slot) { exact_points.store(slot, widen(surfaces[slot].position)); });
    };
    if (shape == PrimitiveKind::triangle) {
      each_from([&](Index index) { return facet_of(scene, index); },
                [](const Facet& facet, const Hit& hit, Vec3f) { return facet.surface(hit.u, hit.v); });
    } else if (shape == PrimitiveKind::sphere) {
      each_from([&](Index index) { return geometry.spheres[index]; },
                [](const Sphere& sphere, const Hit&, Vec3f point) { return sphere_surface(sphere, point); });
    } else if (shape == PrimitiveKind::rod) {
      each_from([&](Index index) { return geometry.rods[index]; },
                [](const Rod& rod, const Hit&, Vec3f point) { return rod_surface(rod, point); });
    } else if (shape == PrimitiveKind::plane) {
      lanes.by(primitives(), [&](PrimitiveId primitive, const Lanes& same) {
        Plane plane = geometry.planes[index_of(primitive)];
        same.together([&](auto slot) {
          Ray ray = wave.rays.rays[slot];
          surfaces.store(slot, plane_surface(plane, ray.origin + ray.direction * wave.hits[slot].t));
        });
        if (form == Form::lean || !features.patterns) return;
        same.together([&](auto slot) {
          exact_points.store(slot, exact_plane_point(plane, wave.rays.rays[slot], wave.hits[slot].t));
        });
      });
    } else if constexpr (form == Form::full) {
      lanes.in_turn([&](Slot slot) {
        SurfaceDetail surface;
        find_solid_surface(scene, wave.rays.rays[slot], wave.hits[slot], surface);
        surfaces.store(slot, surface);
        exact_points.store(slot, surface.group_point);
      });
    }
  }

  // Writes the point and the contact, and returns the normal that faces the ray.
  template <class Place>
  static WFRT_HD Vec3f touch(const Wave& wave, Place slot, Surface surface, SkinTraits traits, float least_lift,
                             Index layers) {
    const Vec3f direction = wave.rays.rays[slot].direction;
    const bool behind = dot(surface.normal, direction) > 0;
    const Vec3f normal = surface.normal * (behind ? -1.0F : 1.0F);
    wave.points.store(slot, {surface.position,
                             lift_off(surface, direction, least_lift),
                             {},
                             traits.lights | LitPoint::unlit,
                             wave.rays.paths[slot].seed});
    wave.contacts.store(slot, {normal, mask_of(behind), traits.two_sided, traits.interior, layers, 0});
    return normal;
  }

  // Serves any hit.
  static WFRT_HD WFRT_APART void meet_alone(const SceneView& scene, const Wave& wave, bool bumps, Slot slot) {
    const Ray ray = wave.rays.rays[slot];
    SurfaceDetail surface;
    find_surface(scene, ray, wave.hits[slot], surface);
    LayerSamples layers;
    const auto count = static_cast<Index>(sample_surface(scene, surface, ray.direction, bumps, layers.items));
    touch(wave, slot, surface, SkinTraits(surface.worn), scene.settings.surface_offset, count);
    for (Index layer = 0; layer < count; ++layer) wave.samples[layer].store(slot, layers.items[layer]);
  }
};

}  // namespace wfrt
