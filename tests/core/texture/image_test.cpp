#include "io/flatten/texture_builder.h"
#include "io/image/picture_writer.h"
#include "tests/support/painted.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

// four.png has the levels 51 and 102 over 153 and 204, in its red channel. Its last pixel in holes.png is clear.
class ImageTexture : public testing::Test {
 protected:
  void SetUp() override {
    for (const bool alpha : {false, true}) {
      const auto writer = open_picture({.path = folder / (alpha ? "holes.png" : "four.png"),
                                        .width = 2,
                                        .height = 2,
                                        .alpha = alpha,
                                        .curve = {.srgb = false}});
      const std::array<Pixel, 4> pixels{
          {{{0.2F, 0, 0}}, {{0.4F, 0, 0}}, {{0.6F, 0, 0}}, alpha ? Pixel{{}, 0} : Pixel{{0.8F, 0, 0}}}};
      writer->put({0, 0, 2, 2}, pixels.data());
      writer->commit();
    }
  }

  Painted painted(const std::string& modifiers, const std::string& before = "#version 3.6;") const {
    return Painted(modifiers, before, folder.path());
  }
  float red(const std::string& options, Vec3d point, const std::string& before = "#version 3.6;") const {
    return painted("pigment { image_map { png \"four\" " + options + " } }", before).colour(point).colour.x;
  }

  ScratchFolder folder;
};

TEST_F(ImageTexture, IsRepeatedAndShiftedWithinTheUnitSquare) {
  EXPECT_FLOAT_EQ(red("repeat <2, 4>", {0.3, 0.1, 0}), 0.8F);
  EXPECT_FLOAT_EQ(red("repeat <0.5, 0.5>", {1.9, 1.9, 0}), 0.6F);
  EXPECT_FLOAT_EQ(red("offset <0.25, 0>", {0.6, 0.75, 0}), 0.2F);
  EXPECT_FLOAT_EQ(red("repeat <2, 2> once", {0.3, 0.3, 0}), 0.4F);
  EXPECT_FLOAT_EQ(red("repeat <2, 2> once", {0.8, 0.3, 0}), 1);
}

TEST_F(ImageTexture, TakesAnUnknownMapTypeForPlanarButNotInAnImageMap) {
  const auto value = [&](const std::string& type) {
    return painted("pigment { image_pattern { png \"four\" map_type " + type + " } }").colour({0.75, 0.25, 9}).colour.x;
  };
  EXPECT_EQ(value("3"), value("0"));
  EXPECT_NE(value("3"), value("1"));
  EXPECT_NE(failure_of([&] { red("map_type 3", {}); }).find("map_type must be"), std::string::npos);
}

TEST_F(ImageTexture, IsStoredOnceForAllFunctionsThatShowIt) {
  const std::string before =
      "#declare P = pigment { image_map { png \"four\" } }"
      "#for (I, 1, 5) sphere { I, 1 pigment { function { pigment { P scale I } } } } #end";
  EXPECT_EQ(painted("pigment { P }", before).scene.texturing.image_bytes.size(), 2U * 2 * 3);
}

TEST_F(ImageTexture, FillsTheUnitSquareAndRepeats) {
  EXPECT_FLOAT_EQ(red("", {0.25, 0.75, 0}), 0.2F);
  EXPECT_FLOAT_EQ(red("", {0.75, 0.25, 9}), 0.8F);
  EXPECT_FLOAT_EQ(red("", {-0.25, 3.75, 0}), 0.4F);
  EXPECT_FLOAT_EQ(red("", {std::nan(""), 1e300, 0}), 0.2F);
  const Painted once = painted("pigment { image_map { png \"four.png\" once } }");
  EXPECT_TRUE(once.texture().translucent);
  EXPECT_EQ(once.colour({1.25, 0.5, 0}).transmit, 1);
}

TEST_F(ImageTexture, Interpolates) {
  EXPECT_NEAR(red("interpolate 2", {0.375, 0.75, 0}), 0.25, 1e-6);
  EXPECT_NEAR(red("interpolate 2", {0.125, 0.75, 0}), 0.25, 1e-6);
  EXPECT_NEAR(red("interpolate 2 once", {0.125, 0.75, 0}), 0.2, 1e-6);
  EXPECT_NEAR(red("interpolate 3", {0.375, 0.75, 0}), 0.2 + 0.2 * (29 - 9) / 128, 1e-6);
  EXPECT_NEAR(red("interpolate 4", {0.5, 0.5, 0}), 0.5, 1e-6);
}

TEST_F(ImageTexture, WrapsAboutSpheresCylindersAndTori) {
  EXPECT_FLOAT_EQ(red("map_type 1", {0, 1, -1}), 0.4F);
  EXPECT_FLOAT_EQ(red("map_type 2", {0, 0.25, 1}), 0.6F);
  EXPECT_FLOAT_EQ(red("map_type 5", {0, 0.25, 1}), 0.2F);
}

TEST_F(ImageTexture, IsDecodedByTheGammaThatTheSceneEndsWith) {
  const Vec3d corner{0.25, 0.75, 0};
  EXPECT_NEAR(red("gamma 2", corner, "#version 3.7;"), 0.04, 1e-6);
  EXPECT_NEAR(red("gamma srgb", corner, "#version 3.7;"), 0.0331048, 1e-6);
  const Painted late = painted("pigment { image_map { png \"four\" gamma 2 } } } global_settings { assumed_gamma 4");
  EXPECT_NEAR(late.colour(corner).colour.x, std::sqrt(0.2), 1e-6);
}

TEST_F(ImageTexture, LetsLightThroughAlphaAndFilter) {
  EXPECT_FALSE(painted("pigment { image_map { \"four.png\" } }").texture().translucent);
  const Painted holes = painted("pigment { image_map { \"holes.png\" filter all 0.25 } }");
  EXPECT_TRUE(holes.texture().translucent);
  EXPECT_EQ(holes.colour({0.75, 0.25, 0}).transmit, 1);
  EXPECT_EQ(holes.colour({0.25, 0.25, 0}).filter, 0.25F);
}

TEST_F(ImageTexture, PicksMaterialsAndGivesPatternValues) {
  std::string textures;
  for (int i = 0; i < 4; ++i) textures += "texture { pigment { rgb " + std::to_string(i) + " } }";
  const Painted materials = painted("texture { material_map { png \"four\" " + textures + " } }");
  EXPECT_EQ(materials.colour({0.25, 0.75, 0}).colour.x, 51 % 4);
  EXPECT_EQ(materials.colour({0.25, 0.25, 0}).colour.x, 153 % 4);
  EXPECT_NEAR(painted("pigment { image_pattern { png \"four\" } }").colour({0.25, 0.25, 0}).colour.x, 0.297 * 0.6,
              1e-6);
}

TEST_F(ImageTexture, BumpsAwayFromTheBrighterRow) {
  // Both pixels diagonally below the top left one are the brightest.
  const Vec3f normal = painted("normal { bump_map { png \"four\" bump_size 2 } }").layers({0.25, 0.75, 0})[0].normal;
  EXPECT_TRUE(near(normal, normalize(Vec3f{0, 2 * 0.297F * 1.2F, -2})));
}

TEST_F(ImageTexture, HasTheCourseMappings) {
  Scene scene;
  Diagnostics diagnostics;
  TextureBuilder builder(scene, diagnostics);
  const Index globe = builder.add(image_pigment({folder / "four.png"}));
  const Index sheet = builder.add(make_texture(image_pigment({folder / "four.png", {}, TextureMapping::uv}), {}));
  EXPECT_FLOAT_EQ(pigment_at(scene.view(), globe, {1, 1, 0}, nullptr, true).colour.x, 0.4F);
  EXPECT_FLOAT_EQ(pigment_at(scene.view(), globe, {-1, -1, 0}, nullptr, true).colour.x, 0.6F);
  EXPECT_TRUE(scene.texturing.textures[sheet].needs_uv);
  EXPECT_EQ(scene.texturing.image_bytes.size(), 12U);
}

TEST_F(ImageTexture, IsComputedFromAFunction) {
  EXPECT_NEAR(painted("pigment { image_map { function 5, 5 { y } } }").colour({0.5, 0.3, 0}).colour.x, 0.75, 1e-4);
}

TEST_F(ImageTexture, IsReadOnlyWhenUsed) {
  const std::string declared = "#declare Lost = pigment { image_map { png \"lost.png\" } }";
  EXPECT_TRUE(painted("", declared).texture().plain());
  const std::string message = failure_of([&] { painted("pigment { Lost }", declared); });
  EXPECT_NE(message.find("painted.pov:1:"), std::string::npos) << message;
  EXPECT_NE(message.find("lost.png"), std::string::npos) << message;
}

TEST_F(ImageTexture, ReadsDensityFiles) {
  const std::string header("\0\2\0\1\0\1", 6);
  folder.write("two.df3", header + "\x33\x33\xCC\xCC");
  folder.write("cut.df3", header + "\x33\x33\xCC");
  const auto density = [&](const std::string& file, double x) {
    return painted("pigment { density_file df3 " + file + " }").colour({x, 0.5, 0.5}).colour.x;
  };
  EXPECT_FLOAT_EQ(density("\"two.df3\"", 0.75), 0.8F);
  EXPECT_FLOAT_EQ(density("\"two.df3\" interpolate 1", 0.25), 0.5F);
  EXPECT_EQ(density("\"two.df3\"", 1.25), 0);
  EXPECT_NE(failure_of([&] { density("\"cut.df3\"", 0); }).find("length"), std::string::npos);
}

}  // namespace
}  // namespace wfrt
