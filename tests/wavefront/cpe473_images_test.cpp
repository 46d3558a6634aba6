// How the cpe473 dialect wraps an image about each shape.
#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

class Cpe473Images : public OnEveryBackend {
 protected:
  // The image's grey level is its u. The ray runs along z through the origin.
  static float u_on(const std::string& shape, const std::string& more = "") {
    const std::string paint = " pigment { image_map { function 1000, 2 { x } } } finish { ambient 1 } ";
    return probe(scene_from(probing_camera + shape + paint + more + "}", Dialect::cpe473)).x;
  }
};
INSTANTIATE_TEST_SUITE_P(Backends, Cpe473Images, testing::ValuesIn(test_backends()), backend_label);

TEST_P(Cpe473Images, GoAboutTheCentreInObjectSpace) {
  EXPECT_NEAR(u_on("sphere { <-0.5, 0, 3>, 1"), 0.5 + 150.0 / 360, 2e-3);
  EXPECT_NEAR(u_on("sphere { 0, 1 rotate 90 * y"), 0.75, 2e-3);
  EXPECT_NEAR(u_on("sphere { 0, 1", "rotate 90 * y"), 0.75, 2e-3);
  EXPECT_NEAR(u_on("box { <-1, -1, 2>, <3, 1, 4>"), 0.5 - 135.0 / 360, 2e-3);
  EXPECT_NEAR(u_on("mesh { triangle { <-1, -1, -1>, <5, -1, 5>, <-1, 2, -1> }"), 0.5 - 135.0 / 360, 2e-3);
}

TEST_P(Cpe473Images, FollowATrianglesCorners) {
  const std::string triangle = "triangle { <-1, -1, 0>, <3, -1, 0>, <-1, 1, 0>";
  EXPECT_NEAR(u_on(triangle), 0.25, 2e-3);
  EXPECT_NEAR(u_on(triangle + " uv_vectors <0.5, 0>, <0.9, 0>, <0.5, 1>"), 0.6, 2e-3);
}

}  // namespace
}  // namespace wfrt
