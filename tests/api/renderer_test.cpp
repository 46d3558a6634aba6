// Further pictures of a loaded scene: other cameras, ranges of samples, and cancelling.
#include <gmock/gmock.h>
#include <wfrt/wfrt.h>

#include <cmath>
#include <set>

#include "tests/support/public_api.h"
#include "tests/support/scratch_folder.h"

namespace wfrt::api {
namespace {

// Far from the origin, so that the scene's tables are in other coordinates than the caller's.
constexpr Vector middle{4000, 0, 0};

Scene still_life(const Vector& location, double angle = 45) {
  SceneBuilder builder;
  builder.camera(location, middle, angle).light({3996, 6, -5}).plane({0, 1, 0}, -1);
  builder.sphere(middle, 1, {.colour = {1, 0.2, 0.1}}).box({4001, -1, 0}, {4002, 0.5, 1}, {.colour = {0.1, 0.3, 1}});
  return builder.build(sized(32, 24));
}

double mean_difference(const std::vector<float>& one, const std::vector<float>& other) {
  EXPECT_GT(std::set(one.begin(), one.end()).size(), 100U) << "the picture shows next to nothing";
  double sum = 0;
  for (std::size_t i = 0; i < one.size(); ++i) sum += std::abs(one[i] - other.at(i));
  return sum / static_cast<double>(one.size());
}

class PublicRenderer : public testing::TestWithParam<const char*> {
 protected:
  Renderer renderer{GetParam()};
  const Scene scene = still_life({4000, 1, -6});
};

INSTANTIATE_TEST_SUITE_P(Backends, PublicRenderer, testing::Values("cpu", "cuda-sim"),
                         [](const auto& each) { return each.index == 0 ? "cpu" : "sim"; });

TEST_P(PublicRenderer, ANewCameraBuildsNothingAndGivesThePictureOfASceneWithIt) {
  const Vector elsewhere{4004, 3, 4};
  const Picture first = renderer.render(scene);
  const Picture moved = renderer.render(scene, {.camera = Camera{elsewhere, middle, 60}});
  const Picture back = renderer.render(scene);
  const Picture wanted = renderer.render(still_life(elsewhere, 60));
  EXPECT_LT(mean_difference(moved.rgba(), wanted.rgba()), 1e-4);
  EXPECT_GT(mean_difference(moved.rgba(), first.rgba()), 0.02);
  EXPECT_EQ(mean_difference(back.rgba(), first.rgba()), 0);
  EXPECT_EQ(moved.statistics().build_seconds, 0);
  EXPECT_GT(wanted.statistics().build_seconds, 0);
}

TEST_P(PublicRenderer, BuildsAgainForAnotherAcceleratorAndAfterARelease) {
  EXPECT_EQ(renderer.render(scene, {.accel = "octree"}).statistics().accel, "octree");
  EXPECT_EQ(renderer.render(scene, {.accel = "grid"}).statistics().accel, "grid");
  renderer.release_scene();
  EXPECT_GT(renderer.render(scene, {.accel = "grid"}).statistics().build_seconds, 0);
}

TEST_P(PublicRenderer, RangesOfSamplesAddUpToTheWholePicture) {
  const Picture one = renderer.render(scene, {.samples = 2, .sample_range = SampleRange{0, 1}});
  const Picture three = renderer.render(scene, {.samples = 2, .sample_range = SampleRange{1, 3}});
  std::vector<float> mean;
  for (std::size_t i = 0; i < one.rgba().size(); ++i) mean.push_back((one.rgba()[i] + 3 * three.rgba()[i]) / 4);
  EXPECT_LT(mean_difference(mean, renderer.render(scene, {.samples = 2}).rgba()), 1e-6);
  EXPECT_GT(mean_difference(mean, one.rgba()), 1e-3);
  EXPECT_EQ(three.statistics().rays.at("camera"), 3 * 32 * 24);
}

TEST_P(PublicRenderer, ACancelledRenderLeavesTheSceneReady) {
  const Picture before = renderer.render(scene);
  std::atomic<bool> cancel = true;
  EXPECT_EQ(error_of([&] { renderer.render(scene, {.cancel = &cancel}); }).kind(), Error::Kind::cancelled);
  cancel = false;
  const Picture after = renderer.render(scene, {.cancel = &cancel});
  EXPECT_EQ(mean_difference(after.rgba(), before.rgba()), 0);
  EXPECT_EQ(after.statistics().build_seconds, 0);
}

TEST(NewCamera, KeepsTheHandednessOfTheSceneAndNeedsNoFile) {
  const ScratchFolder folder;
  const std::string ball = "sphere { x, 0.5 pigment { rgb 1 } finish { ambient 1 } }";
  for (const bool right_handed : {false, true}) {
    const auto file = folder.write("a.pov", ball + (right_handed ? "camera { right -x }" : ""));
    const Scene scene = Scene::load(file, sized(2, 1));
    std::filesystem::remove(file);
    const Picture picture = Renderer("cpu").render(scene, {.camera = Camera{{0, 0, -2}, {0, 0, 0}, 90}});
    EXPECT_EQ(picture.rgba()[0], right_handed ? 1 : 0);
    EXPECT_EQ(picture.rgba()[4], right_handed ? 0 : 1);
  }
}

TEST(BadOptions, AreNamedAsTheirMembers) {
  const auto loading = [](const LoadOptions& options) { return usage_error_of([&] { Scene::parse("", options); }); };
  using testing::StartsWith;
  EXPECT_EQ(loading({.width = 0}), "LoadOptions::width: expected a number from 1 to 65535, found 0");
  EXPECT_THAT(loading({.dialect = "pov"}), StartsWith("LoadOptions::dialect: expected povray, "));
  EXPECT_THAT(loading({.declares = {{"2x", "1"}}}), StartsWith("LoadOptions::declares: "));
  EXPECT_THAT(loading({.soft_shadows = NAN}), StartsWith("LoadOptions::soft_shadows: "));
  EXPECT_THAT(loading({.time_limit = -1}), StartsWith("LoadOptions::time_limit: "));

  const auto rendering = [](const RenderSettings& settings) {
    return usage_error_of([&] { Renderer("cuda-sim").render(Scene::parse("", sized(1, 1)), settings); });
  };
  EXPECT_THAT(rendering({.aa = -1}), StartsWith("RenderSettings::aa: "));
  EXPECT_THAT(rendering({.accel = "bvh"}), StartsWith("bvh runs only on the CPU"));
  EXPECT_THAT(rendering({.camera = Camera{.angle = 0}}), StartsWith("RenderSettings::camera.angle: "));
  EXPECT_THAT(rendering({.camera = Camera{.look_at = {1, 0, 0}, .sky = {1, 0, 0}}}),
              StartsWith("RenderSettings::camera.sky: "));
  EXPECT_EQ(rendering({.samples = 2, .sample_range = SampleRange{3, 2}}),
            "RenderSettings::sample_range.count: expected a number from 1 to 1, found 2");
}

}  // namespace
}  // namespace wfrt::api
