// Turns what objects have and inherit into materials, texture frames and interiors.
#pragma once

#include <vector>

#include "core/scene/scene.h"
#include "io/model/object.h"
#include "io/flatten/record_index.h"
#include "io/flatten/texture_builder.h"

namespace wfrt {

// All that an object has but its geometry. It points into the object and its ancestors.
struct Look {
  struct Coat {
    const TextureModel* texture = nullptr;
    bool uniform = true;
    Affine3d placement;  // into the group's space; set unless it is uniform
  };

  Coat outer, inner;
  bool default_texture = true;
  bool from_instance = false;  // `outer` and `inner` differ between the instances of the group
  Index filling = 0;           // see MaterialBuilder
  std::optional<bool> hollow;
  std::uint32_t hidden_from = 0;
  std::uint32_t asks_to_hide = 0;  // some combinations ignore their parts' wishes
  std::uint32_t flags = 0;
  Index light_group = 0;
};

// A "filling" is an interior while its top-level object is flattened: the parts that have none of their own share it.
class MaterialBuilder {
 public:
  MaterialBuilder(Scene& scene, TextureBuilder& textures, Diagnostics& diagnostics);

  // Starts a top-level object, and ends the fillings of the one before. `place` leads to scene space.
  Look begin(const TextureModel& default_texture, const Affine3d& place);
  // `place` is that of the object's parent, which lets its parts hide from the kinds of ray in `may_hide`.
  Look descend(const Look& parent, const Object& object, const Affine3d& place, std::uint32_t may_hide = ~0U);
  // The look of a group's parts, in which nothing depends on the instance.
  Look within_group(Look look);

  // `part_textures` are in the space that `place` starts from.
  Index material(const Look& look, bool inverted, const Affine3d& place = {},
                 const std::vector<Index>& part_textures = {});
  Index instance_material(const Look& look);
  Index unseen_material();
  // `material`, which may show the textures of `source`, with all that follows from those.
  Index borrowing(Index material, Index source);

  // The record that rays in the filling list. It may change until all parts have their materials.
  Index interior_of(Index filling);
  Interior filling(const Look& look) const;

  // Those of a mesh's triangles or a blob's components.
  std::vector<Index> part_textures(const Object& object, const Look& look);
  Index add_texture(const TextureModel& texture) { return texture ? textures_.add(texture) : no_index; }
  std::uint32_t texture_flags(Index texture) const;
  void report(const Lack& lack) const;
  TextureBuilder& textures() { return textures_; }
  bool met_photon_target() const { return met_photon_target_; }

 private:
  struct Filling {
    Interior interior;
    const InteriorModel* model = nullptr;
    Index own_record = no_index;
  };

  Material textured(const Look& look, bool inverted);
  Index frame(const Affine3d& placement);
  Index interior_for(const Look& look, bool translucent);
  Index shared_interior(const Interior& interior);

  Scene& scene_;
  TextureBuilder& textures_;
  Diagnostics& diagnostics_;
  std::vector<Filling> fillings_;
  RecordIndex materials_, frames_, interiors_;
  Index light_groups_ = 0;
  bool met_photon_target_ = false;
};

}  // namespace wfrt
