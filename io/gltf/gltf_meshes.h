#pragma once

#include "io/gltf/gltf_accessor.h"
#include "io/gltf/gltf_material.h"
#include "io/mesh/point_cloud.h"
#include "io/model/object.h"

namespace wfrt {

struct GltfMesh {
  std::optional<Object> faces;
  PointCloud points;
};

// Reads each mesh of a file once, when a node first shows it.
class GltfMeshes {
 public:
  // Fails if the meshes list more than a scene can hold.
  explicit GltfMeshes(GltfFile& file);

  const GltfMesh& mesh(int index);

 private:
  // The vertices that a primitive uses, of all that its accessors hold, and its indices as places in that list.
  struct Vertices {
    std::vector<Index> used, order;
  };

  std::optional<GltfAccessor> attribute(const tinygltf::Primitive& primitive, const std::string& name, int least,
                                        int most) const;
  Vertices vertices_of(const tinygltf::Primitive& primitive, std::size_t count);
  const GltfMaterial& material(int index);
  void add_points(const tinygltf::Primitive& primitive, const GltfAccessor& positions, PointCloud& cloud);
  Object read_faces(const tinygltf::Primitive& primitive, const GltfAccessor& positions);
  void read_colours(const GltfAccessor& colours, const GltfMaterial& material, const Vertices& vertices,
                    MeshModel& model);

  GltfFile& file_;
  GltfImages images_{file_};
  std::map<int, GltfMaterial> materials_;
  std::map<int, GltfMesh> meshes_;
  std::vector<Index> places_;  // for vertices_of, which leaves it full of no_index
};

}  // namespace wfrt
