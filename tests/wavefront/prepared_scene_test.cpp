// One prepared scene renders many pictures.
#include "tests/support/rendering.h"

namespace wfrt {
namespace {

class Prepared : public OnEveryBackend {
 protected:
  // White to the left of x = 0.3. A pixel is one unit wide.
  Scene scene_ = scene_from(
      "camera { orthographic location -z direction z right 4 * x up y }\n"
      "box { <-9, -9, 0>, <0.3, 9, 1> pigment { rgb 1 } finish { emission 1 } }");
  RenderOptions options_{.width = 4, .height = 1};
  std::unique_ptr<Backend> backend_ = backend_named(GetParam());
  std::unique_ptr<PreparedScene> prepared_ = backend_->prepare(scene_, options_);
};
INSTANTIATE_TEST_SUITE_P(Backends, Prepared, testing::ValuesIn(test_backends()), backend_label);

TEST_P(Prepared, ANewCameraBuildsNothing) {
  const Rendering first = render_with(*prepared_, options_);
  EXPECT_EQ(first.red(1) - first.red(2), 1);

  options_.settings = scene_.settings;
  options_.settings->camera.location.x -= 1;
  const Rendering moved = render_with(*prepared_, options_);
  EXPECT_EQ(moved.red(2) - moved.red(3), 1);
  EXPECT_EQ(moved.stats.build_seconds, 0);
}

TEST_P(Prepared, RangesOfSamplesAddUpToThePicture) {
  options_.samples = 4;
  float sum = 0;
  for (const Range range : {Range{0, 1}, Range{1, 5}, Range{6, 10}}) {
    options_.sample_range = range;
    const Rendering part = render_with(*prepared_, options_);
    EXPECT_EQ(part.stats.rays.camera, 4 * range.count);
    sum += part.red(2) * static_cast<float>(range.count);
  }
  EXPECT_NEAR(sum / 16, 0.25, 1e-5);
}

TEST_P(Prepared, ACancelledRenderLeavesTheSceneUsable) {
  std::atomic<bool> cancel = true;
  options_.cancel = &cancel;
  EXPECT_THROW(render_with(*prepared_, options_), RenderCancelled);
  cancel = false;
  EXPECT_EQ(render_with(*prepared_, options_).red(0), 1);
}

}  // namespace
}  // namespace wfrt
