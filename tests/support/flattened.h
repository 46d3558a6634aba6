// Reads .pov text, and finds what rays meet in the result by testing every primitive.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "core/intersect/unbounded.h"
#include "io/read.h"

namespace wfrt {

inline Scene flattened(const std::string& text, Dialect dialect = Dialect::povray) {
  ReadContext context{.options = {.dialect = dialect}};
  return read_pov_text(text, "test.pov", context);
}

inline void intersect_group(const SceneView& scene, const Group& group, Index instance, const Ray& ray, Hit& nearest) {
  const auto& geometry = scene.geometry;
  const auto for_each_seen = [&](PrimitiveKind kind, Range range, const auto& test) {
    for (Index i = range.first; i < range.end(); ++i) {
      const Hit hit{.primitive = primitive_id(kind, i), .instance = instance};
      if ((scene.materials[material_of(scene, hit.primitive)].hidden_from & ray.kind) == 0) test(i, hit);
    }
  };
  const auto offer = [&](Hit hit, const CrossingPair<float>& crossings) {
    hit.t = crossings.first_beyond(ray.t_min);
    if (hit.precedes(nearest)) nearest = hit;
  };
  for_each_seen(PrimitiveKind::triangle, group.triangles, [&](Index i, Hit hit) {
    const Index3 at = geometry.triangles[i].vertices;
    const auto& vertices = geometry.vertices;
    const float t = triangle_distance(vertices[at.x], vertices[at.y], vertices[at.z], ray, hit.u, hit.v);
    offer(hit, {t, -infinity});
  });
  for_each_seen(PrimitiveKind::sphere, group.spheres,
                [&](Index i, const Hit& hit) { offer(hit, crossings_of(geometry.spheres[i], ray)); });
  for_each_seen(PrimitiveKind::cylinder, group.cylinders,
                [&](Index i, const Hit& hit) { offer(hit, crossings_of(geometry.cylinders[i], ray)); });
  for_each_seen(PrimitiveKind::solid, group.solids,
                [&](Index i, const Hit& /*hit*/) { intersect_solid(scene, i, instance, ray, true, nearest); });
}

// `origin` is in the file's coordinates.
inline Hit first_along(const Scene& scene, Vec3d origin, Vec3d direction) {
  const SceneView view = scene.view();
  const Ray ray{narrow(origin - scene.settings.origin), 1e-4F, narrow(normalize(direction))};
  Hit nearest = nearest_plane(view, ray);
  intersect_group(view, view.geometry.groups[0], no_index, ray, nearest);
  for (Index i = 0; i < view.geometry.instances.size(); ++i) {
    const Instance& instance = view.geometry.instances[i];
    intersect_group(view, view.geometry.groups[instance.group], i, ray_in_group(instance, ray), nearest);
  }
  intersect_unbounded_solids(view, ray, true, nearest);
  return nearest.found() ? nearest : Hit{};
}

// What a ray along z from <x, y, -10> meets.
inline Hit seen_at(const Scene& scene, double x, double y = 0) { return first_along(scene, {x, y, -10}, {0, 0, 1}); }
inline float depth_at(const Scene& scene, double x, double y = 0) { return seen_at(scene, x, y).t - 10; }
inline const Material& material_at(const Scene& scene, double x, double y = 0) {
  return scene.materials.at(material_of(scene.view(), seen_at(scene, x, y).primitive));
}

inline Rgb colour_at(const Scene& scene, double x, double y = 0) {
  Index texture = material_at(scene, x, y).texture;
  if (texture == no_index)
    texture = scene.materials[scene.geometry.instances.at(seen_at(scene, x, y).instance).material].texture;
  return scene.texturing.textures.at(texture).colour.colour;
}

template <class T>
testing::AssertionResult is_about(Vec3<T> actual, Vec3d expected, double tolerance = 1e-5) {
  if (max_component(abs(convert<double>(actual) - expected)) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is <" << actual.x << ", " << actual.y << ", " << actual.z << ">";
}

}  // namespace wfrt
