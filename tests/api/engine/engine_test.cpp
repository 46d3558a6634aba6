#include "api/engine/engine.h"

#include <gtest/gtest.h>

namespace wfrt {
namespace {

TEST(AutomaticBackend, TakesAGpuOnlyForMuchWork) {
  Scene scene;
  scene.lights.emplace_back();
  const RenderOptions usual;
  EXPECT_FALSE(gpu_pays(scene, usual, 1, 8));
  EXPECT_TRUE(gpu_pays(scene, usual, 1000, 8));
  scene.lights[0].area.count_a = scene.lights[0].area.count_b = 16;
  EXPECT_TRUE(gpu_pays(scene, usual, 1, 8));
  EXPECT_FALSE(gpu_pays(scene, usual, 1, 128));
}

TEST(AutomaticBackend, ExpectsLessOfACardWithSlowDoubles) {
  Scene scene;
  scene.geometry.solids.emplace_back();
  const RenderOptions options{.width = 2000, .height = 2000};
  EXPECT_TRUE(gpu_pays(scene, options, 1, 1, 2));
  EXPECT_FALSE(gpu_pays(scene, options, 1, 1, 64));
  EXPECT_TRUE(gpu_pays(scene, options, 10, 1, 64));
}

TEST(AutomaticBackend, CountsOnlyTheRegionThatIsTraced) {
  RenderOptions poster{.width = 20000, .height = 20000};
  EXPECT_TRUE(gpu_pays({}, poster, 1, 8));
  poster.region = Rect{0, 0, 100, 100};
  EXPECT_FALSE(gpu_pays({}, poster, 1, 8));
}

}  // namespace
}  // namespace wfrt
