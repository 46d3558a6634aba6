// Turns what objects have and inherit into materials, texture frames and interiors.
#pragma once

#include <vector>

#include "core/scene/scene.h"
#include "io/flatten/record_index.h"
#include "io/flatten/texture_builder.h"
#include "io/model/object.h"

namespace wfrt {

// The textures, interior and flags that an object has or inherits. It points into the object and its ancestors.
struct InheritedMaterial {
  struct PlacedTexture {
    const TextureModel* texture = nullptr;
    bool uniform = true;
    Affine3d placement;  // into the group's space; set unless it is uniform
  };

  PlacedTexture outer, inner;
  bool default_texture = true;
  bool from_instance = false;  // `outer` and `inner` differ between the instances of the group
  Index pending_interior = 0;  // see MaterialBuilder
  std::optional<bool> hollow;
  std::uint32_t hidden_from = 0;
  std::uint32_t asks_to_hide = 0;  // some combinations ignore their parts' wishes
  std::uint32_t flags = 0;
  Index light_group = 0;
  float photon_spacing = 0;  // above 0 within a target whose parts are yet to become targets of their own
};

// An interior is pending while its top-level object is flattened: the parts that have none of their own share it.
class MaterialBuilder {
 public:
  MaterialBuilder(Scene& scene, TextureBuilder& textures, Diagnostics& diagnostics);

  // Starts a top-level object, and ends the pending interiors of the one before. `to_world` leads to scene space.
  InheritedMaterial begin(const TextureModel& default_texture, const Affine3d& to_world);
  // `to_world` is the transform of the object's parent, which lets its parts hide from the kinds of ray in `may_hide`.
  InheritedMaterial descend(const InheritedMaterial& parent, const Object& object, const Affine3d& to_world,
                            std::uint32_t may_hide = ~0U);
  // The state that an instanced group's parts inherit, in which nothing depends on the instance.
  InheritedMaterial within_group(InheritedMaterial inherited);

  // `part_textures` are in the space that `to_world` starts from.
  Index material(const InheritedMaterial& inherited, bool inverted, const Affine3d& to_world = {},
                 const std::vector<Index>& part_textures = {});
  Index instance_material(const InheritedMaterial& inherited);
  Index unseen_material();
  // `material`, which may show the textures of `source`, with all that follows from those.
  Index borrowing(Index material, Index source);

  // The scene's record for a pending interior. It may change until all parts have their materials.
  Index interior_of(Index pending_interior);
  Interior resolved_interior(const InheritedMaterial& inherited) const;

  // The textures of a mesh's triangles or a blob's components.
  std::vector<Index> part_textures(const Object& object, const InheritedMaterial& inherited);
  Index add_texture(const TextureModel& texture) { return texture ? textures_.add(texture) : no_index; }
  std::uint32_t texture_flags(Index texture) const;
  void report(const UnsupportedFeaturePtr& unsupported) const;
  TextureBuilder& textures() { return textures_; }

 private:
  struct PendingInterior {
    Interior interior;
    Index own_record = no_index;
  };

  void aim_photons(const Object& object, const Affine3d& to_world, InheritedMaterial& inherited);
  Material textured(const InheritedMaterial& inherited, bool inverted);
  Index frame(const Affine3d& placement);
  Index interior_for(const InheritedMaterial& inherited, bool translucent);
  Index shared_interior(const Interior& interior);

  Scene& scene_;
  TextureBuilder& textures_;
  Diagnostics& diagnostics_;
  std::vector<PendingInterior> pending_interiors_;
  RecordIndex materials_, frames_, interiors_;
  Index light_groups_ = 0;
};

}  // namespace wfrt
