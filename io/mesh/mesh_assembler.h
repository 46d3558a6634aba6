#pragma once

#include <array>
#include <map>
#include <span>

#include "io/mesh/mesh_messages.h"
#include "io/mesh/point_cloud.h"
#include "io/model/mesh.h"

namespace wfrt {

struct FaceCorner {
  Index vertex = no_index;
  Index normal = no_index;
  Index uv = no_index;
  Index texture = no_index;
};

// Vertices are in single precision, which has steps of half a metre in survey coordinates. So those of a mesh that is
// far from zero, compared with its size, count from a point near it.
struct LocatedMesh {
  MeshModel model;
  Vec3d origin;
  PointCloud points;  // of a file without faces
};

// Turns the polygons of a file into the triangles of a MeshModel, and warns of all that it leaves out.
class MeshAssembler {
 public:
  // The file's colours replace the pigment of `base`. If that is null they are ignored.
  explicit MeshAssembler(MeshMessages& messages, TextureModel base = {}, bool takes_points = false)
      : messages_(messages), base_(std::move(base)), takes_points_(takes_points) {}

  bool takes_points() const { return takes_points_; }
  // In place of all below, for a file without faces. A point with no colour has that of `base`.
  void add_point(Vec3d position, const std::optional<Vec3d>& colour);

  bool wants_colours() const { return base_ != nullptr; }
  const TextureModel& base() const { return base_; }
  std::size_t vertex_count() const { return positions_.size(); }

  // The caller refuses faces that use a vertex which is not finite.
  Index add_vertex(Vec3d position);
  bool is_usable(Index vertex) const { return usable_[vertex]; }
  // These give no_index for a value that is of no use, such as a normal of no length.
  Index add_normal(Vec3d normal);
  Index add_uv(Vec2d uv);
  Index add_colour(Vec3d colour);
  Index add_texture(TextureModel texture);

  // Normals, uv and textures count only if all corners have them. `has_images` says that its texture needs uv.
  void add_face(std::span<const FaceCorner> corners, bool has_images = false);
  // If some faces have or need uv, those without get a spherical mapping about the mesh's centre.
  LocatedMesh finish();

 private:
  void add_triangle(const FaceCorner& a, const FaceCorner& b, const FaceCorner& c);
  void drop_partial_attributes();
  Vec3d fan_normal(std::size_t last) const;
  bool fan_folds(Vec3d normal) const;
  void clip_ears(Vec3d normal);
  Vec3d position(const FaceCorner& corner) const { return positions_[corner.vertex]; }
  Vec3d place_vertices();
  void make_colours();

  MeshMessages& messages_;
  TextureModel base_;
  bool takes_points_;
  MeshModel model_;
  PointCloud points_;
  std::vector<bool> coloured_points_;
  std::vector<Vec3d> positions_;
  std::vector<bool> usable_;
  std::map<std::array<float, 3>, Index> colours_;  // and their textures, which are made last
  std::vector<FaceCorner> outline_;                // of the present face
  bool needs_uv_ = false;
};

}  // namespace wfrt
