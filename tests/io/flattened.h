// Reads .pov text, and finds what rays meet in the result by testing every primitive.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "core/intersect/primitive.h"
#include "io/read.h"

namespace wfrt {

inline Scene flattened(const std::string& text, Dialect dialect = Dialect::povray) {
  ReadContext context{.options = {.dialect = dialect}};
  return read_pov_text(text, "test.pov", context);
}

// `origin` is in the file's coordinates.
inline Hit first_along(const Scene& scene, Vec3d origin, Vec3d direction) {
  const SceneView view = scene.view();
  const Ray ray{narrow(origin - scene.settings.origin), 1e-4F, narrow(normalize(direction))};
  Hit nearest;
  const auto test_group = [&](const Group& group, Index instance, const Ray& local) {
    for (const auto& [kind, range] : {std::pair(PrimitiveKind::triangle, group.triangles),
                                      {PrimitiveKind::sphere, group.spheres},
                                      {PrimitiveKind::cylinder, group.cylinders},
                                      {PrimitiveKind::solid, group.solids}}) {
      for (Index i = range.first; i < range.end(); ++i)
        test_nearest<Form::full>(view, primitive_id(kind, i), instance, local, nearest);
    }
  };
  for_each_unbounded<Form::full>(view,
                                 [&](PrimitiveId id) { test_nearest<Form::full>(view, id, no_index, ray, nearest); });
  test_group(view.geometry.groups[0], no_index, ray);
  for (Index i = 0; i < view.geometry.instances.size(); ++i) {
    const Instance& instance = view.geometry.instances[i];
    test_group(view.geometry.groups[instance.group], i, ray_in_group(instance, ray));
  }
  return nearest;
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
