// Geometry that lies outside the scene's own tree: endless solids and instances.
#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using OutsideTheTree = OnEveryBackend;
INSTANTIATE_TEST_SUITE_P(Backends, OutsideTheTree, testing::ValuesIn(test_backends()), backend_label);

TEST_P(OutsideTheTree, AnEndlessSolidShowsBeyondTheBoundedOnes) {
  EXPECT_TRUE(is_colour(probe("sphere { 9, 1 } quadric { x + z, 0, 0, -1 pigment { rgb y } finish { emission 1 } }"),
                        {0, 1, 0}));
}

TEST_P(OutsideTheTree, InstancesCastShadows) {
  const Scene scene = scene_from(R"(
    camera { orthographic location -z right 16 * x up y } light_source { -1000 * z, 1 parallel point_at 0 }
    #declare Ring = difference { cylinder { 0, z, 0.9 } #for (I, 0, 9) cylinder { -z, 2 * z, 0.1 + I / 100 } #end }
    #for (I, -200, 200) object { Ring translate <2 * I + 0.5, 0, -5> } #end
    box { <-20, -20, 0>, 20 pigment { rgb 1 } finish { diffuse 1 } })");
  ASSERT_EQ(scene.geometry.instances.size(), 401U);
  const Rendering picture = render(scene, {.width = 32, .height = 1});
  // Each pixel is 1/4 or 3/4 from a ring's axis, and so behind the ring.
  for (int x = 0; x < 32; ++x) EXPECT_NEAR(picture.red(x), 0, 1e-4) << x;
  // With half as many pixels they look through the holes and the gaps.
  const Rendering coarse = render(scene, {.width = 16, .height = 1});
  for (int x = 0; x < 16; ++x) EXPECT_NEAR(coarse.red(x), 1, 1e-4) << x;
}

}  // namespace
}  // namespace wfrt
