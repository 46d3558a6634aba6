// From a surface to the layers of all textures that show there. core/texture/texture.h describes the LayerSink.
#pragma once

#include "core/scene/nesting.h"
#include "core/shading/surface.h"
#include "core/shapes/single_ray_shape.h"
#include "core/texture/texture.h"

namespace wfrt::inline WFRT_TARGET {

// A primitive's material, completed by its instance's.
struct ResolvedMaterial : Material {
  bool inherits = false;  // its textures and their frame are the instance's

  WFRT_INLINE ResolvedMaterial(const SceneView& scene, Index material, Index instance)
      : Material(scene.materials[material]) {
    if (instance == no_index) return;
    const Material& outer = scene.materials[scene.geometry.instances[instance].material];
    light_group = outer.light_group;
    inherits = texture == no_index;
    if (!inherits) return;
    texture = outer.texture;
    texture_frame = outer.texture_frame;
    if (interior_texture == no_index) interior_texture = outer.interior_texture;
    flags |= outer.flags & (uv_mapped | needs_uv);
  }
};

// Calls body(material, instance, lanes) for each set of active lanes that have both in common.
template <class Body>
WFRT_INLINE void for_each_material(const SceneView& scene, const HitLanes& hit, const Surface& surface, Mask active,
                                   Body&& body) {
  for_each_unique(compiled_with(feature::instances) ? hit.instance : UInt(no_index), active,
                  [&](Index instance, Mask same) {
                    for_each_unique(surface.material, same, [&](Index material, Mask lanes) {
                      body(ResolvedMaterial(scene, material, instance), instance, lanes);
                    });
                  });
}

// What each lane needs of its material. For a plain texture that is all.
struct MaterialLanes {
  UInt flags = 0, interior = 0, light_group = 0;
  UInt plain_finish = no_index;  // no_index unless the whole surface has one plain texture
  RgbftLanes plain_colour;

  MaterialLanes() = default;
  WFRT_INLINE MaterialLanes(const SceneView& scene, const HitLanes& hit, const Surface& surface, Mask active) {
    for_each_material(
        scene, hit, surface, active, [&](const ResolvedMaterial& material, Index /*instance*/, Mask lanes) {
          const Texture& texture = scene.texturing.textures[material.texture];
          const bool plain =
              texture.plain() && material.interior_texture == no_index && (material.flags & cutaway_textures) == 0;
          MaterialLanes one;
          one.flags = material.flags;
          one.interior = material.interior;
          one.light_group = material.light_group;
          one.plain_finish = plain ? texture.finish : no_index;
          one.plain_colour = texture.colour;
          assign_where(lanes, *this, one);
        });
  }
};

// The textures at a triangle's corners, or no_index.
WFRT_HD inline Index3 corner_textures(const SceneView& scene, Index triangle) {
  const TriangleRun& run = run_of(scene, triangle);
  return corners_of(scene, run, run.textures, triangle);
}

// Whether three textures differ in colour alone. Shading is linear in the colour, so one mixed layer then equals the
// mix of three.
WFRT_HD inline bool mix_as_colours(const SceneView& scene, Index3 textures) {
  const Texture& first = scene.texturing.textures[textures.x];
  const auto alike = [&](const Texture& other) {
    return other.plain() && other.finish == first.finish && other.colour.filter == first.colour.filter &&
           other.colour.transmit == first.colour.transmit;
  };
  return first.plain() && alike(scene.texturing.textures[textures.y]) && alike(scene.texturing.textures[textures.z]);
}

template <class LayerSink>
class SurfaceLayers {
 public:
  // `normal` is turned to face the ray, which `behind` tells.
  WFRT_INLINE SurfaceLayers(const SceneView& scene, const HitLanes& hit, const Surface& surface,
                            const Float3& direction, const Float3& normal, Mask behind, bool bumps, LayerSink& sink)
      : scene_(scene),
        hit_(hit),
        surface_(surface),
        direction_(direction),
        normal_(normal),
        behind_(behind),
        bumps_(bumps),
        sink_(sink) {}

  WFRT_INLINE void add_all(MaterialLanes& materials, Mask active) {
    Mask parts = active && surface_.part_textures;
    if (any(parts)) parts = mix_corner_colours(materials, parts);
    const Mask plain = active && materials.plain_finish != no_index && !parts;
    for_each_unique(materials.plain_finish, plain, [&](Index finish, Mask lanes) {
      add_single_layer({materials.plain_colour, normal_, finish}, 1, lanes, sink_);
    });
    if (compiled_with(feature::patterns) && any(active && !plain)) add_textured(active && !plain, parts);
  }

 private:
  // Makes the triangles plain whose corners differ in colour alone. Returns the lanes that still have part textures.
  WFRT_INLINE Mask mix_corner_colours(MaterialLanes& materials, Mask parts) const {
    const auto& textures = scene_.texturing.textures;
    Float3 by_u, by_v;
    const Mask simple = parts && surface_.triangle != no_index && materials.plain_finish != no_index;
    for_each_unique(surface_.triangle, simple, [&](Index triangle, Mask lanes) {
      const Index3 corners = corner_textures(scene_, triangle);
      if (corners.x != no_index) {
        if (!mix_as_colours(scene_, corners)) return;
        const Texture& first = textures[corners.x];
        materials.plain_finish = select(lanes, UInt(first.finish), materials.plain_finish);
        assign_where(lanes, materials.plain_colour, first.colour);
        assign_where(lanes, by_u, textures[corners.y].colour.colour - first.colour.colour);
        assign_where(lanes, by_v, textures[corners.z].colour.colour - first.colour.colour);
      }
      parts &= !lanes;
    });
    Float3& colour = materials.plain_colour.colour;
    colour = select(simple, colour + (by_u * surface_.barycentrics.x + by_v * surface_.barycentrics.y), colour);
    return parts;
  }

  // The lanes of one material and instance.
  struct Group {
    const ResolvedMaterial& material;
    Index instance;
    PatternHit& hit;
  };

  WFRT_HD_CALLED void add_textured(Mask active, Mask parts) {
    PatternHit hit{.point = surface_.exact_point, .normal = normal_, .direction = direction_};
    for_each_material(
        scene_, hit_, surface_, active, [&](const ResolvedMaterial& material, Index instance, Mask lanes) {
          const Group group{material, instance, hit};
          if constexpr (compiled_with(feature::part_textures)) {
            if (compiled_with(feature::nested_textures) && (material.flags & needs_uv) != 0)
              hit.uv = surface_uv(scene_, hit_, surface_, lanes);
            if (material.interior_texture != no_index) {
              add(group, material.interior_texture, material.texture_frame, !material.inherits, 1, lanes && behind_);
              lanes &= !behind_;
            }
            const Mask corners = lanes && parts && surface_.triangle != no_index,
                       components = lanes && parts && !corners;
            if (any(corners)) lanes &= !add_corners(group, corners);
            if (compiled_with(feature::complex_solids) && any(components)) lanes &= !add_components(group, components);
            if (compiled_with(feature::simple_solids) && (material.flags & cutaway_textures) != 0)
              lanes &= !add_cutaways(group, lanes);
          }
          add_own(group, 1, lanes);
        });
  }

  // `frame` starts from the group's space, or else from the scene's.
  WFRT_HD_NOINLINE void add(const Group& group, Index texture, Index frame, bool from_group, Float share, Mask active) {
    if (none(active)) return;
    TextureSite site{.point = surface_.exact_point, .share = share};
    if ((group.material.flags & uv_mapped) != 0) {
      site.point = {group.hit.uv.x, group.hit.uv.y, 0};
    } else {
      const bool moved = from_group && group.instance != no_index;
      Affine3d& inward = site.frame.inward;
      if (frame != no_index) inward = scene_.frames[frame];
      if (moved) inward = scene_.geometry.instances[group.instance].to_group.then(inward);
      if (moved || frame != no_index) site.point = inward.point(site.point);
    }
    add_texture(scene_, texture, site, group.hit, bumps_, active, sink_);
  }

  WFRT_HD void add_own(const Group& group, Float share, Mask active) {
    add(group, group.material.texture, group.material.texture_frame, !group.material.inherits, share, active);
  }

  // A texture of no_index stands for the object's own.
  WFRT_HD_CALLED void add_parts(const Group& group, const UInt& textures, Float share, Mask active) {
    for_each_unique(textures, active, [&](Index texture, Mask lanes) {
      texture == no_index ? add_own(group, share, lanes)
                          : add(group, texture, group.material.part_frame, true, share, lanes);
    });
  }

  // The next three return the lanes that they found textures for.

  WFRT_HD_CALLED Mask add_corners(const Group& group, Mask active) {
    UInt3 corners;
    gather(corners, surface_.triangle, active,
           [&](Index triangle) -> UInt3 { return corner_textures(scene_, triangle); });
    active &= corners.x != no_index;
    const Mask alike = corners.x == corners.y && corners.x == corners.z;
    const Float2 weights = surface_.barycentrics;
    add_parts(group, corners.x, select(alike, 1.0F, 1 - weights.x - weights.y), active);
    add_parts(group, corners.y, weights.x, active && !alike);
    add_parts(group, corners.z, weights.y, active && !alike);
    return active;
  }

  WFRT_HD_NOINLINE Mask add_components(const Group& group, Mask active) {
    Mask served = false;
    for (UInt first = 0; any(active);) {
      UInt textures[TextureShares::capacity] = {};
      Float shares[TextureShares::capacity] = {};
      Int count = 0;
      for_each_lane(active, [&](int lane) {
        const Solid& solid = scene_.geometry.solids[index_of(get_lane(hit_.primitive, lane))];
        const TextureShares found = blob_textures(
            scene_, solid.shape, solid.to_shape.point(get_lane(surface_.group_point, lane)), get_lane(first, lane));
        set_lane(count, lane, found.count);
        for (int i = 0; i < found.count; ++i) {
          set_lane(textures[i], lane, found.items[i].texture);
          set_lane(shares[i], lane, found.items[i].share);
        }
      });
      for (int i = 0; any(count > i); ++i) add_parts(group, textures[i], shares[i], count > i);
      served |= count > 0;
      first = textures[TextureShares::capacity - 1] + 1U;
      active = count == TextureShares::capacity && first != 0U;
    }
    return served;
  }

  // The mean of the textured solids that hold the point, from the nearest intersection above that has any.
  WFRT_HD_CALLED Mask add_cutaways(const Group& group, Mask active) {
    const auto& geometry = scene_.geometry;
    const Span<CsgNode> nodes = geometry.csg_nodes;
    const auto for_each_holder = [&](Index root, Mask lanes, const auto& visit) {
      for (Index leaf = root + 1; leaf < nodes[root].end; ++leaf) {
        if (nodes[leaf].op != CsgOp::leaf || nodes[leaf].inverted) continue;
        const Material& material = scene_.materials[geometry.solids[nodes[leaf].solid].material];
        if ((material.flags & cutaway_textures) == 0 && material.texture != no_index)
          visit(material, node_contains(scene_, leaf, surface_.group_point, lanes));
      }
    };
    Mask served = false;
    for_each_unique(hit_.primitive, active, [&](PrimitiveId cutter, Mask lanes) {
      if (kind_of(cutter) != PrimitiveKind::solid || geometry.solids[index_of(cutter)].node == no_index) return;
      for (Index at = nodes[geometry.solids[index_of(cutter)].node].parent; at != no_index && any(lanes);
           at = nodes[at].parent) {
        if (nodes[at].op != CsgOp::intersection) continue;
        Float holders = 0;
        for_each_holder(at, lanes, [&](const Material&, Mask inside) { holders += select(inside, 1.0F, 0.0F); });
        for_each_holder(at, lanes, [&](const Material& material, Mask inside) {
          add(group, material.texture, material.texture_frame, true, 1 / holders, inside);
        });
        served |= holders > 0;
        lanes &= !served;
      }
    });
    return served;
  }

  const SceneView& scene_;
  const HitLanes& hit_;
  const Surface& surface_;
  const Float3 &direction_, &normal_;
  Mask behind_;
  bool bumps_;
  LayerSink& sink_;
};

}  // namespace wfrt::inline WFRT_TARGET
