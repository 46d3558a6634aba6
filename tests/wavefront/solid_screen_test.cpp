#include "backends/cpu_tbb/solid_screen.h"

#include <random>

#include "wavefront/rendering.h"

namespace wfrt {
namespace {

TEST(SolidScreen, PassesEveryRayThatHitsAndFewOthers) {
  std::mt19937 random(11);
  const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
  const auto within = [&](float reach) { return Vec3f{between(-1, 1), between(-1, 1), between(-1, 1)} * reach; };
  for (const std::string shape :
       {"box { 0, <1, -1, 0.5>", "box { -x - y, x + y", "sphere { 0.2, 1", "plane { y, 0", "plane { <1, 2, 3>, 0.3",
        "cylinder { -x, y, 0.5", "cone { -y, 1, y, 0.3 open", "torus { 1, 0.3", "torus { 0.4, 0.7"}) {
    for (const char* placed : {"", "scale <1, 0.4, 1.3> rotate <20, 30, 40> translate 0.2"}) {
      SCOPED_TRACE(shape + placed);
      const Scene scene = scene_from("intersection { " + shape + " " + placed + " } box { -1.5, 1.5 } }");
      const SceneView view = scene.view();
      const Index solid = scene.geometry.csg_nodes.at(1).solid;
      const SolidScreen screen = SolidScreen::of(view, scene.geometry.solids[solid]).value();
      int hits = 0, misses = 0, spared = 0;
      for (int i = 0; i < 1500; ++i) {
        Ray ray{.origin = within(2) - narrow(scene.settings.origin), .direction = normalize(within(1))};
        if (i % 3 == 0) ray.t_max = between(0, 2);
        if (i % 4 == 0) ray.t_min = between(0, 1);
        if (i % 5 == 0) ray.direction = Vec3f{i % 3 == 0 ? 1.0F : 0, i % 3 == 1 ? -1.0F : 0, i % 3 == 2 ? 1.0F : 0};
        if (ShapeHit hit; hit_solid(view, solid, ray, hit)) {
          ++hits;
          ray.t_max = static_cast<float>(hit.t);  // as when it ties with another surface
          ASSERT_NE(screen.may_cross(ray), 0U) << "ray " << i;
        } else {
          ++misses;
          spared += screen.may_cross(ray) == 0 ? 1 : 0;
        }
      }
      EXPECT_GT(hits, 20);
      EXPECT_GT(spared, 0.8 * misses);
    }
  }
}

}  // namespace
}  // namespace wfrt
