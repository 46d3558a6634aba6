#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "io/model/texture.h"

namespace wfrt {

// For a face that has no normals, uv or textures where others do.
inline constexpr Index3 no_corners = Index3::all(no_index);

// Whoever fills it checks that numbers are finite and indices in range. Faces without area are dropped later.
struct MeshModel {
  std::vector<Vec3f> vertices;
  std::vector<Vec3f> normals;  // mixed as they are, so usually of unit length
  std::vector<Vec2f> uvs;
  std::vector<TextureModel> textures;  // in the mesh's own space
  bool textures_yield = false;         // they show only where the scene gives the mesh no texture

  std::vector<Index3> faces;  // counter-clockwise from outside
  // Each is empty, or has an entry for every face.
  std::vector<Index3> face_normals, face_uvs, face_textures;

  std::optional<Vec3d> inside_vector;  // makes it a solid: inside, a ray this way crosses an odd number of faces
};

// A finished mesh, as objects share it.
struct Mesh : MeshModel {
  // Drops the faces that have no area.
  explicit Mesh(MeshModel model);

  Bounds3d bounds;  // of its faces
};
using SharedMesh = std::shared_ptr<const Mesh>;

inline SharedMesh make_mesh(MeshModel model) { return std::make_shared<const Mesh>(std::move(model)); }

inline bool has_area(Vec3d a, Vec3d b, Vec3d c) { return !(cross(b - a, c - a) == Vec3d{}); }

// Vertices are in single precision, so those of a mesh in this box should count from here. It is zero unless the box is
// far from zero compared with its size, and a multiple of a power of two, so that round coordinates stay exact.
Vec3d mesh_origin(const Bounds3d& box);

// The mean of the faces' centroids.
Vec3d mesh_centre(const MeshModel& mesh);

}  // namespace wfrt
