// The options of the look, on every backend.
#include "api/engine/director.h"
#include "api/engine/exposure.h"
#include "api/engine/names.h"
#include "tests/support/rendering.h"

namespace wfrt {
namespace {

class TheLook : public OnEveryBackend {
 protected:
  static Rendering picture(const std::string& text, const SceneChanges& changes, RenderOptions options = {64, 64}) {
    const Scene scene = scene_from(text);
    Director director(scene);
    options = director.direct(changes, options);
    const auto backend = backend_named(GetParam());
    const auto prepared = backend->prepare(scene, options);
    RenderStats stats;
    if (options.settings->look.metered) options.settings->look.exposure = metered_exposure(*prepared, options, stats);
    return render_with(*prepared, options);
  }
};
INSTANTIATE_TEST_SUITE_P(Backends, TheLook, testing::ValuesIn(test_backends()), backend_label);

// Glowing ground from above, where a pixel is 1/8 unit wide, with a wall that fills all x > 2.
const std::string glowing = "#default { pigment { rgb 1 } finish { emission 0.5 diffuse 0 } }\n";
const std::string from_above = "camera { orthographic location 20 * y direction -y right 8 * x up 8 * z }\n";
const std::string ground = "box { <-9, -1, -9>, <9, 0, 9> }\n";
const std::string wall = "box { <2, 0, -9>, <9, 9, 9> }\n";

TEST_P(TheLook, OcclusionDarkensACreaseSmoothlyAndNothingElse) {
  const Rendering shaded = picture(glowing + from_above + ground + wall, {.ao = true});
  for (int y = 8; y < 56; ++y) {
    EXPECT_EQ(shaded.red(56, y), 0.5F) << "on top of the wall";
    EXPECT_LT(shaded.red(47, y), 0.25F) << "at its foot";
    for (int x = 0; x < 46; ++x) {
      ASSERT_LE(shaded.red(x, y), 0.5F);
      ASSERT_LE(shaded.red(x + 1, y), shaded.red(x, y) + 0.002F) << x;
      ASSERT_NEAR(shaded.red(x, y), shaded.red(x, y + 1), 0.003F) << x;
    }
  }
}

TEST_P(TheLook, OcclusionLeavesALoneConvexObjectAsItIs) {
  const std::string ball = glowing + from_above + "sphere { 0, 3 }";
  const Rendering plain = picture(ball, {}), shaded = picture(ball, {.ao = true});
  ASSERT_EQ(plain.red(32, 32), 0.5F);
  for (std::size_t i = 0; i < plain.pixels.size(); ++i) ASSERT_EQ(shaded.pixels[i].colour.x, plain.pixels[i].colour.x);
}

TEST_P(TheLook, OcclusionShowsThroughGlassAndInCurvedCameras) {
  const std::string glass = "plane { y, 10 pigment { rgbt 1 } }";
  EXPECT_LT(picture(glowing + from_above + ground + wall + glass, {.ao = true}).red(47, 32), 0.25F);
  const std::string fisheye = "camera { fisheye angle 40 location <1.5, 12, 0> direction -y right x up z }";
  EXPECT_LT(picture(glowing + fisheye + ground + wall, {.ao = true}).red(32, 32), 0.35F);
}

TEST_P(TheLook, ARegionHasThePixelsOfTheWholePicture) {
  const std::string scene = glowing + "camera { location <0, 3, -6> look_at 0 } sphere { 0, 1 } sphere { x, 1 }";
  const SceneChanges all{.ao = true, .floor = true, .outline = true};
  const Rendering whole = picture(scene, all),
                  part = picture(scene, all, {.width = 64, .height = 64, .region = Rect{21, 27, 30, 20}, .threads = 1});
  for (int y = 27; y < 47; ++y)
    for (int x = 21; x < 51; ++x) ASSERT_EQ(part.red(x, y), whole.red(x, y));
}

TEST_P(TheLook, TheBackgroundHasItsColourDespiteSkiesFogAndBackdrops) {
  const std::string ball = "camera { location -5 * z } sphere { 0, 1 }\n";
  for (const char* hiding : {"sky_sphere { pigment { rgb x } }", "fog { distance 9 rgb 1 }",
                             "plane { z, 9 pigment { rgb 1 } finish { ambient 1 diffuse 0 } }"}) {
    EXPECT_TRUE(is_colour(picture(ball + hiding, {.background = parse_background("#0080ff")}).at(0, 0).colour,
                          {0, 0.21586F, 1}));
    const Rendering clear = picture(ball + hiding, {.background = parse_background("none")});
    EXPECT_EQ(clear.at(0, 0).alpha, 0);
    EXPECT_EQ(clear.at(32, 32).alpha, 1);
  }
}

TEST_P(TheLook, TheFloorShowsOnlyAsAShadowUnderTheObjects) {
  const std::string scene = "camera { location <0, 5, -7> look_at 0 right x } sphere { 0, 1 } background { rgb 1 }";
  const Rendering opaque = picture(scene, {.floor = true});
  EXPECT_EQ(opaque.red(0, 0), 1);
  EXPECT_LT(opaque.red(32, 40), 0.7F);
  const Rendering clear = picture(scene, {.floor = true, .background = Background{.transparent = true}});
  EXPECT_EQ(clear.at(0, 0).alpha, 0);
  EXPECT_GT(clear.at(32, 40).alpha, 0.15F);
  EXPECT_LT(clear.at(32, 40).alpha, 0.7F);
  EXPECT_EQ(clear.red(32, 40), 0);
}

TEST_P(TheLook, TheFloorShowsInALevelOrthographicView) {
  const Rendering shown =
      picture("camera { orthographic location -9 * z right 4 * x up 4 * y } sphere { 0, 1 } background { rgb 1 }",
              {.floor = true});
  EXPECT_LT(shown.red(32, 49), 0.8F);
}

TEST_P(TheLook, OutlinesLieJustOutsideSilhouettesAndNotOnSlopes) {
  const Rendering lined = picture(glowing + from_above + wall + "plane { <8, 1, 0>, -9 }", {.outline = true});
  EXPECT_LT(lined.red(47, 30), 0.05F);
  for (int x = 0; x < 64; ++x) ASSERT_TRUE((x >= 45 && x <= 48) || lined.red(x, 30) == 0.5F) << x;
}

TEST_P(TheLook, GlobalIlluminationKeepsTheExposure) {
  const std::string atoms =
      "camera { location -4 * z } background { rgb 1 } light_source { -40 * z rgb 1 }"
      "#default { pigment { rgb 0.8 } finish { ambient 0.2 diffuse 0.8 } } sphere { -x, 1.1 } sphere { x, 1.1 }";
  const auto mean = [](const Rendering& rendering) {
    float sum = 0;
    for (const Pixel& pixel : rendering.pixels) sum += pixel.colour.x;
    return sum / static_cast<float>(rendering.pixels.size());
  };
  const Rendering bled = picture(atoms, {.gi = true});
  EXPECT_GT(bled.stats.rays.gathering, 0);
  EXPECT_NEAR(mean(bled), mean(picture(atoms, {})), 0.01);
  EXPECT_LT(bled.red(22, 32), 0.9F);
}

TEST_P(TheLook, AutomaticSoftShadowsHaveAPenumbra) {
  const std::string scene = from_above + "plane { y, 0 pigment { rgb 1 } finish { diffuse 1 } }" +
                            "light_source { <0, 50, 0> rgb 1 } box { <0, 8, -3>, <3, 8.1, 3> no_image }";
  EXPECT_EQ(picture(scene, {}).red(33, 32), 0);
  EXPECT_NEAR(picture(scene, {.auto_soft_shadows = true}).red(33, 32), 0.4, 0.15);
}

TEST(Colours, HaveTheValuesOfCss) {
  EXPECT_TRUE(is_colour(parse_colour("RebeccaPurple"), {0.4F, 0.2F, 0.6F}));
  EXPECT_TRUE(is_colour(parse_colour("#639"), {0.4F, 0.2F, 0.6F}));
  for (const char* bad : {"", "#12345", "#12345g", "#-12", "whit", "none"}) EXPECT_THROW(parse_colour(bad), UsageError);
}

}  // namespace
}  // namespace wfrt
