#include "io/model/mesh.h"

namespace wfrt {

Mesh::Mesh(MeshModel model) : MeshModel(std::move(model)) {
  const auto attributes = {&face_normals, &face_uvs, &face_textures};
  Bounds3f box;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const Vec3f a = vertices[faces[i].x], b = vertices[faces[i].y], c = vertices[faces[i].z];
    if (!has_area(widen(a), widen(b), widen(c))) continue;
    box.add({min(a, min(b, c)), max(a, max(b, c))});
    if (kept != i) {
      faces[kept] = faces[i];
      for (auto* attribute : attributes) {
        if (!attribute->empty()) (*attribute)[kept] = (*attribute)[i];
      }
    }
    ++kept;
  }
  faces.resize(kept);
  for (auto* attribute : attributes) attribute->resize(min(attribute->size(), kept));
  bounds = widen(box);
}

Vec3d mesh_origin(const Bounds3d& box) {
  constexpr double far = 16;  // times its size, so that a nearer mesh loses at most four bits
  Vec3d origin;
  if (const double size = max_component(box.size()); size > 1e-30 && max_component(abs(box.centre())) > far * size) {
    const double step = std::exp2(std::ceil(std::log2(size)));
    for (int axis = 0; axis < 3; ++axis) origin.at(axis) = std::round(box.centre()[axis] / step) * step;
  }
  return origin;
}

Vec3d mesh_centre(const MeshModel& mesh) {
  Vec3d sum;
  for (const Index3& face : mesh.faces) {
    sum += widen(mesh.vertices[face.x]) + widen(mesh.vertices[face.y]) + widen(mesh.vertices[face.z]);
  }
  return sum / max(3 * static_cast<double>(mesh.faces.size()), 1.0);
}

}  // namespace wfrt
