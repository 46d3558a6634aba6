#pragma once

#include <array>
#include <map>
#include <span>

#include "io/model/mesh.h"

namespace wfrt {

struct FaceCorner {
  Index vertex = no_index;
  Index normal = no_index;
  Index uv = no_index;
  Index texture = no_index;
};

// Turns the polygons of a file into the triangles of a MeshModel.
class MeshAssembler {
 public:
  // The file's colours replace the pigment of `base`. If that is null they are ignored.
  explicit MeshAssembler(TextureModel base = {}) : base_(std::move(base)) {}

  bool wants_colours() const { return base_ != nullptr; }
  const TextureModel& base() const { return base_; }
  std::size_t vertex_count() const { return model_.vertices.size(); }

  // The caller refuses faces that use a vertex which is not finite.
  Index add_vertex(Vec3f position);
  bool is_usable(Index vertex) const { return usable_[vertex]; }
  // These give no_index for a value that is of no use, such as a normal of no length.
  Index add_normal(Vec3f normal);
  Index add_uv(Vec2f uv);
  Index add_colour(Rgb colour);
  Index add_texture(TextureModel texture);

  // Three corners or more. Normals, uv and textures count only if all corners have them.
  void add_face(std::span<const FaceCorner> corners);
  // If only some faces have uv, the others get a spherical mapping about the mesh's centre.
  MeshModel finish();

 private:
  void add_triangle(const FaceCorner& a, const FaceCorner& b, const FaceCorner& c);
  void clip_ears(std::vector<FaceCorner>& corners, Vec3d normal);
  Vec3d position(const FaceCorner& corner) const { return widen(model_.vertices[corner.vertex]); }

  TextureModel base_;
  MeshModel model_;
  std::vector<bool> usable_;
  std::map<std::array<float, 3>, Index> colours_;
};

}  // namespace wfrt
