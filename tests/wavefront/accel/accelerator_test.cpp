#include "wavefront/accel/builders/accelerator.h"

#include <gtest/gtest.h>

#include "tests/wavefront/accel/random_scenes.h"
#include "wavefront/accel/builders/host_device.h"

namespace wfrt {
namespace {

struct Answers {
  Hit hit;
  Occlusion occlusion = Occlusion::clear;
};

// The scenes have no solids.
Hit hit_on(const SceneView& scene, PrimitiveId id, Index instance, const Ray& ray) {
  const auto& geometry = scene.geometry;
  Hit hit{.primitive = id, .instance = instance};
  if (kind_of(id) == PrimitiveKind::sphere)
    hit.t = crossings_of(geometry.spheres[index_of(id)], ray).first_beyond(ray.t_min);
  if (kind_of(id) == PrimitiveKind::cylinder)
    hit.t = crossings_of(geometry.cylinders[index_of(id)], ray).first_beyond(ray.t_min);
  if (kind_of(id) == PrimitiveKind::plane) hit.t = plane_distance(geometry.planes[index_of(id)], ray);
  if (kind_of(id) == PrimitiveKind::triangle) {
    const Index3 corners = geometry.triangles[index_of(id)].vertices;
    hit.t = triangle_distance(geometry.vertices[corners.x], geometry.vertices[corners.y], geometry.vertices[corners.z],
                              ray, hit.u, hit.v);
  }
  return hit;
}

// Tests every primitive, with no box.
Answers brute_force(const SceneView& scene, const Ray& ray) {
  Answers answers;
  const auto test = [&](PrimitiveId id, Index instance, const Ray& local) {
    const Hit hit = hit_on(scene, id, instance, local);
    if (!(hit.t > ray.t_min && hit.t < ray.t_max)) return;
    const Material& material = scene.materials[material_of(scene, id)];
    if ((material.hidden_from & ray.kind) == 0 && hit.precedes(answers.hit)) answers.hit = hit;
    answers.occlusion = max(answers.occlusion, occlusion_by(scene, material));
  };
  for (Index i = 0; i < scene.geometry.planes.size(); ++i) test(primitive_id(PrimitiveKind::plane, i), no_index, ray);
  for (const PrimitiveId id : RandomScene::members(scene.geometry.groups[0])) {
    if (kind_of(id) != PrimitiveKind::instance) {
      test(id, no_index, ray);
      continue;
    }
    const Instance& instance = scene.geometry.instances[index_of(id)];
    const Ray local = ray_in_group(instance, ray);
    for (const PrimitiveId inner : RandomScene::members(scene.geometry.groups[instance.group])) {
      test(inner, index_of(id), local);
    }
  }
  return answers;
}

Ray ray_between(Vec3f from, Vec3f towards) { return {.origin = from, .direction = normalize(towards - from)}; }

// Rays from about `centre` to about it; some are short, and some run along an axis.
std::vector<Ray> rays_about(RandomScene& made, Vec3f centre, float reach, int count = 300) {
  std::vector<Ray> rays;
  for (int i = 0; i < count; ++i) {
    Ray ray = ray_between(centre + made.within(2 * reach), centre + made.within(reach));
    if (i % 4 == 1) ray.t_max = made.between(0, 3 * reach);
    if (i % 5 == 2) ray.t_min = made.between(0, reach);
    if (i % 7 == 3) {
      ray.origin = centre + made.within(reach);
      ray.direction = {};
      ray.direction.at(i % 3) = i % 2 == 0 ? 1 : -1;
    }
    rays.push_back(ray);
  }
  return rays;
}

// Returns the share of the rays that hit.
double expect_brute_force_answers(const Scene& scene, const std::vector<Ray>& rays) {
  const SceneView view = scene.view();
  std::vector<Answers> expected;
  double hits = 0;
  for (const Ray& ray : rays) hits += expected.emplace_back(brute_force(view, ray)).hit.found() ? 1 : 0;
  for (const Accel accel : {Accel::octree, Accel::grid, Accel::none}) {
    HostDevice device;
    const Accelerator built(device, scene, view, accel);
    for (std::size_t i = 0; i < rays.size() && !testing::Test::HasFailure(); ++i) {
      SCOPED_TRACE("accelerator " + std::to_string(static_cast<int>(accel)) + ", ray " + std::to_string(i));
      const Hit hit = built.tracer().nearest(view, rays[i], true), wanted = expected[i].hit;
      EXPECT_EQ(hit.primitive, wanted.primitive);
      if (wanted.found()) {
        EXPECT_EQ(std::tie(hit.t, hit.instance, hit.u, hit.v), std::tie(wanted.t, wanted.instance, wanted.u, wanted.v));
      }
      CrossingList crossings(true);
      const bool blocked = built.tracer().occluded(view, rays[i], true, &crossings);
      EXPECT_EQ(blocked                ? Occlusion::blocked
                : crossings.rows() > 0 ? Occlusion::filtered
                                       : Occlusion::clear,
                expected[i].occlusion);
    }
  }
  return hits / static_cast<double>(rays.size());
}

struct Work {
  double nodes, shapes;
};

Work work_for_each_ray(const Scene& scene, Accel accel, const std::vector<Ray>& rays) {
  const SceneView view = scene.view();
  HostDevice device;
  const Accelerator built(device, scene, view, accel);
  TraversalStats tally;
  for (const Ray& ray : rays) measure_nearest(built.tracer(), view, ray, tally);
  const auto count = static_cast<double>(rays.size());
  return {static_cast<double>(tally.nodes) / count, static_cast<double>(tally.shapes) / count};
}

TEST(Accelerators, AgreeWithBruteForceOnRandomScenes) {
  for (const int count : {1, 2, 3, 8, 9, 70, 900}) {
    RandomScene made(count);
    made.scatter(count, {}, 1, 2 / std::sqrt(static_cast<float>(count)));
    if (count % 2 == 0) append(made.scene.geometry.planes, {{0, 1, 0}, -0.8, RandomScene::plain});
    made.finish();
    const double hit_share = expect_brute_force_answers(made.scene, rays_about(made, {}, 1));
    EXPECT_TRUE(count < 8 || hit_share > 0.1) << count;
  }
}

TEST(Accelerators, FindNothingInAnEmptyScene) {
  RandomScene made(1);
  EXPECT_EQ(expect_brute_force_answers(made.scene, rays_about(made, {}, 1, 10)), 0);
}

TEST(Accelerators, FollowRaysIntoInstances) {
  RandomScene made(2);
  made.scatter(40, {}, 1, 0.8F);
  const Index first = made.close_group(), empty = made.close_group();
  made.scatter(5, {100, 0, 0}, 50, 80);
  const Index second = made.close_group();
  made.scatter(30, {}, 4, 1);
  for (int i = 0; i < 12; ++i) {
    const Affine3d place = rotation(widen(made.within(180))).then(translation(widen(made.within(4))));
    made.add_instance(first, scaling({1, 2, 0.5}).then(place));
    if (i % 4 == 0) made.add_instance(first, scaling({1, 2, 0.5}).then(place));
    made.add_instance(i % 2 == 0 ? second : empty, scaling(Vec3d::all(0.01)).then(place));
  }
  made.finish();
  EXPECT_GT(expect_brute_force_answers(made.scene, rays_about(made, {}, 4)), 0.3);
}

TEST(Accelerators, LetNoRayThroughTheSeamsOfAFlatMesh) {
  RandomScene made(3);
  std::vector<Ray> rays;
  for (int i = 0; i < 12 * 12; ++i) {
    const int row = i / 12, column = i % 12;
    const Vec3f at = convert<float>(Vec3<int>{column - 6, 0, row - 6}), x{1, 0, 0}, z{0, 0, 1};
    made.add_triangle(at, at + x, at + x + z);
    made.add_triangle(at, at + x + z, at + z);
    if (row == 0 || column == 0) continue;
    rays.push_back(ray_between(at + Vec3f{0, 5, 0}, at));
    rays.push_back(ray_between(made.within(30) + Vec3f{0, 40, 0}, at + x * made.between(0, 0.9F)));
  }
  made.finish();
  EXPECT_EQ(expect_brute_force_answers(made.scene, rays), 1);
}

TEST(Accelerators, AreNotSlowedByAHugeFloor) {
  const auto make = [](bool floor) {
    RandomScene made(4);
    made.scatter(900, {}, 0.01F, 0.001F);
    if (floor) made.add_triangle({-1e5F, -1, -1e5F}, {3e5F, -1, 0}, {-1e5F, -1, 2e5F});
    made.finish();
    return made;
  };
  RandomScene alone = make(false), on_floor = make(true);
  const std::vector<Ray> rays = rays_about(alone, {}, 0.01F);
  EXPECT_GT(expect_brute_force_answers(on_floor.scene, rays), 0.3);
  for (const Accel accel : {Accel::octree, Accel::grid}) {
    const Work without = work_for_each_ray(alone.scene, accel, rays),
               with = work_for_each_ray(on_floor.scene, accel, rays);
    EXPECT_LT(with.nodes, without.nodes + 3);
    EXPECT_LT(with.shapes, without.shapes + 2);
  }
}

TEST(Accelerators, CutLongThinShapes) {
  RandomScene made(5);
  for (int i = 0; i < 400; ++i) {
    const Vec3f from = made.within(1), to = -from + made.within(0.8F);
    made.add_triangle(from, to, to + made.within(0.01F));
    made.add_cylinder(to, made.within(1), 0.002F);
  }
  made.finish();
  const std::vector<Ray> rays = rays_about(made, {}, 0.7F);
  EXPECT_GT(expect_brute_force_answers(made.scene, rays), 0.1);
  // A ray meets about half of the 800 whole boxes.
  EXPECT_GT(work_for_each_ray(made.scene, Accel::none, rays).shapes, 200);
  EXPECT_LT(work_for_each_ray(made.scene, Accel::octree, rays).shapes, 50);
}

TEST(Accelerators, TestOneOfAThousandCoincidentSpheres) {
  RandomScene made(6);
  for (int i = 0; i < 1000; ++i) made.add_sphere({1, 2, 3}, 1);
  made.finish();
  const std::vector<Ray> rays = rays_about(made, {1, 2, 3}, 1, 100);
  EXPECT_GT(expect_brute_force_answers(made.scene, rays), 0.5);
  EXPECT_LE(work_for_each_ray(made.scene, Accel::octree, rays).shapes, 1);
}

TEST(Accelerators, KeepCoincidentShapesThatDiffer) {
  RandomScene made(7);
  for (int i = 0; i < 300; ++i) made.add_sphere({}, i % 2 == 0 ? 1 : made.between(0.5F, 1), 3 - i % 4);
  made.finish();
  EXPECT_GT(expect_brute_force_answers(made.scene, rays_about(made, {}, 1)), 0.5);
}

// Each cluster is half as far out as the last, so that every digit of the keys makes a level.
TEST(Accelerators, WalkTheDeepestTree) {
  RandomScene made(8);
  for (int level = 0; level < 24; ++level) {
    for (int i = 0; i < 9; ++i) made.add_sphere(Vec3f::all(std::ldexp(1.0F, -level)), made.between(1e-4F, 2e-4F));
  }
  made.finish();
  std::vector<Ray> rays = rays_about(made, {}, 2e-4F);
  rays.push_back(ray_between(Vec3f::all(-1), {}));
  EXPECT_GT(expect_brute_force_answers(made.scene, rays), 0.3);
}

TEST(Accelerators, PassOverShapesWithNoSize) {
  RandomScene made(9);
  made.add_triangle({}, {}, {});
  made.add_triangle({}, {1, 1, 1}, {2, 2, 2});
  made.add_sphere({}, 0);
  made.add_sphere({0, 0, 1}, 0.7F);
  made.finish();
  EXPECT_GT(expect_brute_force_answers(made.scene, rays_about(made, {}, 1)), 0.05);
}

}  // namespace
}  // namespace wfrt
