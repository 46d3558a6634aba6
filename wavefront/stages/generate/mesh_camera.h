// The rays of POV-Ray's mesh_camera. Each pixel has its own face, so they are found one by one.
#pragma once

#include "core/math/point_tree.h"
#include "core/scene/scene.h"

namespace wfrt {

struct MeshCameraRay {
  Vec3f origin, direction;  // no direction for a pixel without a face
  float weight = 1;         // makes up for the pixel's other rays that have none
};

struct MeshCameraRays {
  int width = 0, height = 0;
  // Over the faces' uv coordinates.
  Span<PointNode> nodes;
  Span<Index> order;

  WFRT_HD_NOINLINE MeshCameraRay ray(const SceneView& scene, Index x, Index y, Index number) const {
    const Span<CameraMesh> meshes = scene.camera_meshes;
    const Index row = max(y, 1U) - 1;  // POV-Ray shows the top row twice
    Index face = row * width + x;
    switch (scene.settings.camera.mesh.distribution) {
      case FaceDistribution::mesh_per_ray: {
        const Index rays = scene.settings.camera.mesh.rays;
        Index found = 0;
        for (Index n = 0; n < min(rays, meshes.size()); ++n) found += face < meshes[n].faces.count ? 1 : 0;
        MeshCameraRay own = number < meshes.size() ? from_centre(scene, meshes[number], face) : MeshCameraRay{};
        own.weight = found > 0 ? static_cast<float>(rays) / static_cast<float>(found) : 0;
        return own;
      }
      case FaceDistribution::joined:
        for (const CameraMesh& mesh : meshes) {
          if (face < mesh.faces.count) return from_centre(scene, mesh, face);
          face -= mesh.faces.count;
        }
        break;
      case FaceDistribution::side_by_side: {
        const Index strip = max(width / meshes.size(), 1U);  // x counts from the picture's edge, as in POV-Ray
        if (x / strip < meshes.size()) return from_centre(scene, meshes[x / strip], row * strip + x);
        break;
      }
      case FaceDistribution::by_uv: return by_uv(scene, static_cast<float>(x), static_cast<float>(y));
    }
    return {};
  }

 private:
  WFRT_HD static MeshCameraRay from_centre(const SceneView& scene, const CameraMesh& mesh, Index face) {
    if (face >= mesh.faces.count) return {};
    return from_face(scene, mesh, scene.camera_faces[mesh.faces.first + face], Vec3f::all(1.0F / 3));
  }

  WFRT_HD static MeshCameraRay from_face(const SceneView& scene, const CameraMesh& mesh, const CameraFace& face,
                                         Vec3f weights) {
    const MeshCamera& camera = scene.settings.camera.mesh;
    const auto mixed = [&](const Vec3f* at) {
      return widen(at[0] * weights.x + at[1] * weights.y + at[2] * weights.z);
    };
    const Vec3d normal = normalize(mixed(face.normals));
    return {narrow(mesh.to_file.point(mixed(face.corners) + normal * camera.lift) * scene.settings.scale -
                   scene.settings.origin),
            narrow(normalize(mesh.to_file.vector(camera.reversed ? -normal : normal)))};
  }

  // Of the faces that cover the pixel, the first counts.
  WFRT_HD MeshCameraRay by_uv(const SceneView& scene, float x, float y) const {
    constexpr float slack = -1e-5F;
    const auto columns = static_cast<float>(width);
    const Vec2f uv{min(x, columns - 1.5F) / columns, 1 - max(y, 0.5F) / static_cast<float>(height)};
    Index first = no_index;
    Vec3f weights;
    for_each_item_near(nodes, Vec3f{uv.x, uv.y, 0}, true, [&](Index item) {
      const Vec2f* corners = scene.camera_faces[order[item]].uvs;
      const auto area = [&](int a, int b) {
        const Vec2f p = corners[a] - uv, q = corners[b] - uv;
        return p.x * q.y - p.y * q.x;
      };
      const Vec3f areas{area(1, 2), area(2, 0), area(0, 1)};
      const float whole = areas.x + areas.y + areas.z;
      if (order[item] > first || whole == 0 || min_component(areas / whole) < slack) return;
      first = order[item];
      weights = areas / whole;
    });
    for (const CameraMesh& mesh : scene.camera_meshes) {
      if (first >= mesh.faces.first && first < mesh.faces.end())
        return from_face(scene, mesh, scene.camera_faces[first], weights);
    }
    return {};
  }
};

}  // namespace wfrt
