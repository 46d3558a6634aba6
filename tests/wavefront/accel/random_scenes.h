// Geometry made straight in the scene's tables, from a seed.
#pragma once

#include <random>

#include "core/intersect/primitive.h"

namespace wfrt {

class RandomScene {
 public:
  static constexpr Index plain = 0, glassy = 1, shadowless = 2, unseen = 3;
  Scene scene;

  explicit RandomScene(unsigned seed) : random_(seed) {
    scene.materials = {{}, {.flags = translucent_material}, {.hidden_from = shadow_ray}, {.hidden_from = direct_ray}};
    for (Index material = 0; material < scene.materials.size(); ++material)
      scene.geometry.triangle_runs.push_back({.material = material});
    scene.geometry.groups.emplace_back();
  }

  float between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random_); }
  Vec3f within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Index any_material() { return random_() % scene.materials.size(); }

  void add_triangle(Vec3f a, Vec3f b, Vec3f c, Index material = plain) {
    auto& geometry = scene.geometry;
    const Index3 corners{append(geometry.vertices, a), append(geometry.vertices, b), append(geometry.vertices, c)};
    append(geometry.triangles, {corners, material});
  }
  void add_sphere(Vec3f centre, float radius, Index material = plain) {
    append(scene.geometry.spheres, {centre, radius});
    append(scene.geometry.sphere_materials, material);
  }
  void add_cylinder(Vec3f from, Vec3f to, float radius, Index material = plain) {
    append(scene.geometry.cylinders,
           {(from + to) / 2.0F, radius, normalize(to - from), length(to - from) / 2, material, 1});
  }

  // Triangles, spheres and cylinders of about `size` about `centre`.
  void scatter(int count, Vec3f centre, float reach, float size) {
    for (int i = 0; i < count; ++i) {
      const Vec3f at = centre + within(reach);
      if (i % 3 == 0) add_triangle(at, at + within(size), at + within(size), any_material());
      if (i % 3 == 1) add_sphere(at, between(0.1F, 0.5F) * size, any_material());
      if (i % 3 == 2) add_cylinder(at, at + within(size), between(0.05F, 0.2F) * size, any_material());
    }
  }

  // What was added since the last group becomes a group for instances, or with finish() the scene's own.
  Index close_group() { return append(scene.geometry.groups, take_group()); }
  void add_instance(Index group, const Affine3d& from_group) {
    append(scene.geometry.instances, {from_group.inverse(), narrow(from_group), group, plain});
  }
  void finish() { scene.geometry.groups[0] = take_group(); }

  static std::vector<PrimitiveId> members(const Group& group) {
    std::vector<PrimitiveId> ids;
    const auto add = [&](PrimitiveKind kind, Range range) {
      for (Index i = range.first; i < range.end(); ++i) ids.push_back(primitive_id(kind, i));
    };
    add(PrimitiveKind::triangle, group.triangles);
    add(PrimitiveKind::sphere, group.spheres);
    add(PrimitiveKind::cylinder, group.cylinders);
    add(PrimitiveKind::instance, group.instances);
    return ids;
  }

 private:
  Group take_group() {
    const auto& geometry = scene.geometry;
    const auto after = [](Range range, const auto& table) {
      return Range{range.end(), Index(table.size()) - range.end()};
    };
    last_ = {after(last_.triangles, geometry.triangles),
             after(last_.spheres, geometry.spheres),
             after(last_.cylinders, geometry.cylinders),
             {},
             after(last_.instances, geometry.instances)};
    const SceneView view = scene.view();
    for (const PrimitiveId id : members(last_)) last_.bounds.add(primitive_bounds(view, id));
    return last_;
  }

  std::mt19937 random_;
  Group last_;
};

}  // namespace wfrt
