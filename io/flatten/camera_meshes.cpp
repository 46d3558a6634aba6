#include "io/flatten/camera_meshes.h"

#include <map>

namespace wfrt {
namespace {

CameraFace camera_face(const Mesh& mesh, std::size_t number, bool smooth) {
  CameraFace face;
  for (int i = 0; i < 3; ++i) face.corners[i] = mesh.vertices[mesh.faces[number][i]];
  const Vec3d first = widen(face.corners[0]);
  const Vec3f flat = narrow(normalize(cross(widen(face.corners[1]) - first, widen(face.corners[2]) - first)));
  const Index3 normals = smooth && !mesh.face_normals.empty() ? mesh.face_normals[number] : no_corners;
  const Index3 uvs = mesh.face_uvs.empty() ? no_corners : mesh.face_uvs[number];
  for (int i = 0; i < 3; ++i) {
    face.normals[i] = normals[i] != no_index ? mesh.normals[normals[i]] : flat;
    if (uvs[i] != no_index) face.uvs[i] = mesh.uvs[uvs[i]];
  }
  return face;
}

}  // namespace

void add_camera_meshes(Scene& scene, const CameraModel& model) {
  Camera& camera = scene.settings.camera;
  camera = {.projection = Projection::mesh, .mesh = model.mesh};
  camera.mesh.lift = static_cast<float>(model.location.z);
  camera.mesh.reversed = model.direction.z < 0;
  const bool smooth = model.smooth && model.mesh.distribution == FaceDistribution::by_uv;
  std::map<const Mesh*, Range> added;
  for (const auto& [mesh, transform] : model.meshes) {
    const Range faces{static_cast<Index>(scene.camera_faces.size()), static_cast<Index>(mesh->faces.size())};
    const auto [entry, is_new] = added.try_emplace(mesh.get(), faces);
    for (Index i = 0; is_new && i < faces.count; ++i) scene.camera_faces.push_back(camera_face(*mesh, i, smooth));
    scene.camera_meshes.push_back({entry->second, transform});
  }
  if (scene.camera_faces.empty()) return;
  // The location decides which objects hold the camera, so it is where the first ray starts.
  const CameraFace& first = scene.camera_faces.front();
  const Vec3f centroid = (first.corners[0] + first.corners[1] + first.corners[2]) / 3;
  camera.location = scene.camera_meshes.front().to_file.point(widen(centroid + first.normals[0] * camera.mesh.lift));
}

}  // namespace wfrt
