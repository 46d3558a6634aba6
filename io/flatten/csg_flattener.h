#pragma once

#include "io/flatten/object_walk.h"
#include "io/flatten/solid_builder.h"

namespace wfrt {

// Whether its surfaces hide or cut each other, so that it needs a CSG tree.
bool needs_csg(const Object& object);

struct FoundLight {
  const LightModel* light;
  GraphicsState graphics;
};

// Adds the object's tree to the scene. The solids that rays meet go to `seen`, as CsgTree::write says.
// Returns the lights in it.
std::vector<FoundLight> flatten_csg(Scene& scene, SolidBuilder& solids, MaterialBuilder& materials,
                                    const Object& object, const Affine3d& parent_to_world, const GraphicsState& entered,
                                    std::vector<Solid>& seen);

// Adds the object as a tree of solids that have no materials and are in no group, and returns its root. The solids of
// its clips have empty bounds. Throws SceneError if it is too large.
Index add_unseen(SolidBuilder& solids, const Object& object, const Affine3d& to_world = {});

[[noreturn]] void fail_too_large(const SourceLocation& where);

}  // namespace wfrt
