#include "core/shading/camera_interiors.h"

#include <algorithm>

#include "core/shapes/shape.h"

namespace wfrt {
namespace {

// Calls visit(material) for each object of the scene's own group that holds just one of two points.
template <class Visit>
void for_each_object_between(const SceneView& scene, Vec3d a, Vec3d b, const Visit& visit) {
  const auto& geometry = scene.geometry;
  const auto test = [&](Index material, const auto& contains) {
    if (contains(a) != contains(b)) visit(material);
  };
  const auto test_solid = [&](const Solid& solid) {
    Index root = solid.node;
    while (root != no_index && geometry.csg_nodes[root].parent != no_index) root = geometry.csg_nodes[root].parent;
    test(solid.material, [&](Vec3d p) {
      return root != no_index ? node_contains(scene, root, p, true)
                              : shape_contains(scene, solid.shape, solid.to_shape.point(p), true);
    });
  };
  for (const Plane& plane : geometry.planes)
    test(plane.material, [&](Vec3d p) { return dot(plane.normal, p) < plane.distance; });
  for (const Index solid : geometry.unbounded_solids) test_solid(geometry.solids[solid]);
  if (geometry.groups.empty()) return;
  const Group& group = geometry.groups[0];
  for (Index i = group.solids.first; i < group.solids.end(); ++i) test_solid(geometry.solids[i]);
  for (Index i = group.spheres.first; i < group.spheres.end(); ++i) {
    const Sphere& sphere = geometry.spheres[i];
    test(geometry.sphere_materials[i], [&](Vec3d p) { return length(p - widen(sphere.centre)) < sphere.radius; });
  }
  for (Index i = group.cylinders.first; i < group.cylinders.end(); ++i) {
    const Cylinder& cylinder = geometry.cylinders[i];
    test(cylinder.material, [&](Vec3d p) {
      const Vec3d offset = p - widen(cylinder.centre), axis = widen(cylinder.axis);
      return abs(dot(offset, axis)) < cylinder.half_length && length(cross(offset, axis)) < cylinder.radius;
    });
  }
}

}  // namespace

std::vector<Index> interiors_about(const SceneView& scene, Vec3d point) {
  std::vector<Index> held(scene.camera_interiors.begin(), scene.camera_interiors.end()), crossed;
  if (!(point == scene.settings.camera.location)) {
    for_each_object_between(scene, scene.settings.camera.location, point,
                            [&](Index material) { crossed.push_back(scene.materials[material].interior); });
  }
  std::sort(crossed.begin(), crossed.end());
  crossed.erase(std::unique(crossed.begin(), crossed.end()), crossed.end());
  for (const Index interior : crossed) {
    if (std::erase(held, interior) == 0) held.push_back(interior);
  }
  std::reverse(held.begin(), held.end());
  return held;
}

}  // namespace wfrt
