// Puts shapes and meshes into a scene's tables.
#pragma once

#include <map>
#include <vector>

#include "core/scene/scene.h"
#include "io/flatten/shape_builder.h"
#include "io/flatten/texture_builder.h"
#include "io/model/object.h"

namespace wfrt {

// Appends the mesh's vertices and attributes, moved by `to_world`, to the geometry, and its faces to `triangles`.
// Returns their run, whose `first` counts within `triangles`. `textures` are the scene's for the mesh's own, or none.
Index write_mesh(GeometryTables<Vector>& geometry, Vector<Triangle>& triangles, const MeshModel& mesh,
                 const Affine3d& to_world, Index material, const std::vector<Index>& textures);

// Makes solids with no material and no bounds. A mesh is stored once, in its own space.
class SolidBuilder {
 public:
  // For the builder's scene. Without `add_texture` a shape's parts get no textures.
  explicit SolidBuilder(
      TextureBuilder& builder, ShapeBuilder::AddTexture add_texture = [](const TextureModel&) { return no_index; });

  // `body` is a shape, a triangle or a mesh, and `to_world` leads from it to the group's space.
  Solid make(const Object::Body& body, const Affine3d& to_world, const std::vector<Index>& mesh_textures = {});

  Scene& scene() { return scene_; }
  // About the room that those meshes and shapes take in the tables whose models are still held elsewhere.
  std::size_t bytes_in_use() const;

 private:
  Shape add_mesh(const MeshModel& mesh, const std::vector<Index>& textures);

  Scene& scene_;
  ShapeBuilder shapes_;
  std::map<std::pair<SharedMesh, bool>, Shape> meshes_;  // with and without their textures
};

}  // namespace wfrt
