#include "tests/support/painted.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

testing::AssertionResult is_refused(const std::string& modifiers, const std::string& words,
                                    const std::string& before = "") {
  const std::string message = failure_of([&] { Painted{modifiers, before}; });
  if (message.find(words) != std::string::npos && message.find("painted.pov:") != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << message;
}

TEST(Pigment, BlendsItsColourMap) {
  const Painted painted("pigment { gradient x color_map { [0.2 rgbf <1, 0, 0, 1>] [0.6 rgb y] [0.6 rgb z] } }");
  EXPECT_TRUE(near(painted.colour({0.1, 0, 0}).colour, {1, 0, 0}));
  EXPECT_TRUE(near(painted.colour({0.3, 0, 0}).colour, {0.75, 0.25, 0}));
  EXPECT_NEAR(painted.colour({0.3, 0, 0}).filter, 0.75, 1e-5);
  EXPECT_TRUE(near(painted.colour({0.7, 0, 0}).colour, {0, 0, 1}));
  const Painted old(
      "pigment { gradient x color_map { [0, 0.5 color red 1 color green 1] [0.5 1 color green 1 color blue 1] } }");
  EXPECT_TRUE(near(old.colour({0.75, 0, 0}).colour, {0, 0.5, 0.5}));
}

TEST(Pigment, PassesItsPointToNestedMaps) {
  const Painted painted(R"(pigment {
    average pigment_map {
      [3 gradient x pigment_map { [0 rgb 0] [1 gradient y scale 2] }]
      [pigment_pattern { gradient z } pigment_map { [0 rgb x] [1 checker rgb y, rgb z] }]
    } translate 1 })");
  const float first = 0.75F * 0.5F * 0.2F;
  EXPECT_TRUE(near(painted.colour({1.5, 1.4, 1.2}).colour, {first + 0.2F, first + 0.05F, first}));
}

TEST(Pigment, KeepsTheTransformsAndMapOfWhatItReplaces) {
  EXPECT_NEAR(Painted("texture { translate 0.1 * y pigment { gradient y } }").colour({0, 0.4, 0}).colour.x, 0.3, 1e-5);
  for (const char* object :
       {"finish {} translate 0.1 * y", "translate y pigment { rgb 1 } translate 0.1 * y finish {}"}) {
    EXPECT_NEAR(Painted(object + std::string(" pigment { gradient y }")).colour({0, 0.4, 0}).colour.x, 0.3, 1e-5)
        << object;
  }
  const Painted painted("pigment { Old gradient y }",
                        "#declare Old = pigment { onion color_map { [0 rgb x] [1 rgb y] } }");
  EXPECT_TRUE(near(painted.colour({0, 0.4, 0}).colour, {0.6F, 0.4F, 0}));
}

TEST(Pigment, TakesUvWhereItAsks) {
  const Painted painted("pigment { uv_mapping gradient y }");
  EXPECT_TRUE(painted.texture().needs_uv);
  EXPECT_NEAR(painted.layers({0, 0.1, 0}, {0, 0, -1}, {0.2, 0.7})[0].pigment.colour.x, 0.7, 1e-5);
  EXPECT_FALSE(Painted("pigment { gradient y }").texture().needs_uv);
}

TEST(Normal, LeansAgainstTheGradient) {
  // The four samples sum to 4/3 of the gradient, and a tenth of the amount scales it.
  const auto lean = [](const std::string& normal) {
    const Vec3f n = Painted("normal { " + normal + " }").layers({0.5, 0.3, 0})[0].normal;
    return n.x / -n.z;
  };
  EXPECT_NEAR(lean("gradient x 3"), -0.4, 1e-4);
  EXPECT_NEAR(lean("gradient x 3 scale 4"), -0.4, 1e-4);
  EXPECT_NEAR(lean("gradient x 3 scale 4 no_bump_scale"), -0.1, 1e-4);
  EXPECT_NEAR(lean("gradient x 3 scale <2, 1, 1>"), -0.2, 1e-4);
  EXPECT_NEAR(lean("gradient x 3 slope_map { [0 <1, -1>] [1 <0, -1>] }"), 0.4, 1e-4);
  EXPECT_NEAR(lean("average normal_map { [gradient x 3] [gradient x, -3] }"), 0, 1e-4);
  EXPECT_NEAR(lean("checker normal { gradient x 3 } normal { bumps }"), -0.4, 1e-4);
}

TEST(Normal, IgnoresTheTransformsAboutUvMapping) {
  const Painted painted("normal { uv_mapping gradient x 3 } scale <2, 1, 1>");
  TextureSite site{.frame = {.inward = scaling({0.5, 1, 1})}, .share = 1};
  PatternHit hit{.uv = {0.5, 0.5}, .normal = {0, 0, -1}, .direction = {0, 0, 1}};
  ShownLayers shown;
  add_texture(painted.scene.view(), painted.index(), site, hit, true, true, shown);
  EXPECT_TRUE(near(shown.layers.at(0).normal, normalize(Vec3f{-0.4F, 0, -1})));
}

TEST(Normal, InheritsFromADefaultThatHasNoPattern) {
  const std::string before = "#default { normal { bump_size 3 } }";
  EXPECT_TRUE(Painted("", before).texture().plain());
  EXPECT_TRUE(
      near(Painted("normal { gradient x }", before).layers({0.5, 0, 0})[0].normal, normalize(Vec3f{-0.4F, 0, -1})));
}

TEST(Texture, ListsLayersDownToTheFirstOpaqueOne) {
  const Painted painted(R"(
    texture { pigment { rgb 9 } finish { reflection 1 } }
    texture { pigment { rgb 0.1 } finish { reflection 0.5 } }
    texture { pigment { checker rgb 0.2, rgbt <0.3, 0.3, 0.3, 0.5> } })");
  EXPECT_FALSE(painted.texture().translucent);
  EXPECT_EQ(painted.layers({0.5, 0, 0}).size(), 1U);
  const auto layers = painted.layers({1.5, 0, 0});
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_TRUE(layers[0].on_top && !layers[1].on_top);
  EXPECT_FLOAT_EQ(layers[1].pigment.colour.x, 0.1F);
}

TEST(Texture, TurnsTheFilterOfOldLayersIntoTransmit) {
  const std::string layers = "texture { pigment { rgb 1 } } texture { pigment { rgbf <1, 0, 0, 0.5> } }";
  EXPECT_EQ(Painted(layers, "#version 3.1;").colour({}).transmit, 0.5F);
  EXPECT_EQ(Painted(layers, "#version 3.5;").colour({}).filter, 0.5F);
}

TEST(Texture, SharesAPointBetweenTheStacksOfAMap) {
  const Painted painted(R"(texture { gradient x texture_map {
    [0 pigment { rgb 0 } finish { reflection 1 }] [0.8 pigment { rgbt 1 }] [0.8 pigment { rgb 0.5 }] } })");
  EXPECT_TRUE(painted.texture().translucent);
  const auto layers = painted.layers({0.2, 0, 0});
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_NEAR(layers[0].share, 0.75, 1e-5);
  EXPECT_NEAR(layers[1].share, 0.25, 1e-5);
}

TEST(Texture, IsStoredOnceHoweverOftenItIsWritten) {
  const auto count = [](int copies) {
    const Painted painted(
        "", "#for (i, 1, " + std::to_string(copies) + R"() sphere { i, 1 pigment { rgb 0.5 } finish { phong 1 } }
                                 sphere { -i, 1 pigment { wood scale 2 } normal { dents } } #end)");
    const auto& tables = painted.scene.texturing;
    return tables.textures.size() + tables.finishes.size() + tables.patterns.size() + tables.entries.size();
  };
  EXPECT_EQ(count(50), count(1));
}

TEST(Texture, ShowsItsQuickColourOnRequest) {
  ReadContext context;
  context.options.quick_colours = true;
  const Scene scene = read_pov_text("plane { y, 0 pigment { bozo quick_color rgb x } }", "quick.pov", context);
  const Texture& texture = scene.texturing.textures[scene.materials[scene.geometry.planes[0].material].texture];
  EXPECT_TRUE(texture.plain());
  EXPECT_TRUE(near(texture.colour.colour, {1, 0, 0}));
}

TEST(Finish, BuildsOnTheDefaultAndFoldsAlbedo) {
  const Finish finish =
      Painted("finish { diffuse albedo 0.4 brilliance 3 phong albedo 0.1 phong_size 19 roughness 0.01 }",
              "#default { finish { ambient 0.3 } }")
          .finish();
  EXPECT_FLOAT_EQ(finish.ambient.x, 0.3F);
  EXPECT_FLOAT_EQ(finish.diffuse, 0.8F);
  EXPECT_FLOAT_EQ(finish.gathered_diffuse, 0.4F);
  EXPECT_FLOAT_EQ(finish.phong, 1);
  EXPECT_FLOAT_EQ(finish.specular_size, 100);
}

TEST(Finish, ReadsVariableReflection) {
  EXPECT_EQ(Painted("finish { reflection { 0.5 } }").finish().reflection_min.x, 0.5F);
  EXPECT_EQ(Painted("finish { reflection { 0.5 fresnel } }").finish().reflection_min.x, 0);
  EXPECT_EQ(Painted("finish { reflection { 0.25, 0.5 fresnel on } }").finish().reflection_min.x, 0.25F);
}

TEST(Finish, FollowsTheCourseInItsDialect) {
  ReadContext context;
  context.options.dialect = Dialect::cpe473;
  const Scene scene =
      read_pov_text("plane { y, 0 finish { diffuse 0.8 reflection 0.25 roughness 0.5 } }", "course.pov", context);
  const Finish& finish =
      scene.texturing
          .finishes[scene.texturing.textures[scene.materials[scene.geometry.planes[0].material].texture].finish];
  EXPECT_FLOAT_EQ(finish.diffuse, 0.6F);
  EXPECT_FLOAT_EQ(finish.specular_size, 6);
  EXPECT_EQ(finish.flags, tinted_by_pigment);
}

TEST(Texture, RefusesWhatPovRayRefuses) {
  EXPECT_TRUE(is_refused("texture { checker } texture {}", "cannot layer over"));
  EXPECT_TRUE(is_refused("texture { wood }", "needs a texture_map"));
  EXPECT_TRUE(is_refused("pigment { average }", "needs a map"));
  EXPECT_TRUE(is_refused("pigment { average pigment_map { [0 rgb 1] } }", "add up to zero"));
  EXPECT_TRUE(is_refused("pigment { wood color_map {} }", "at least one entry"));
  EXPECT_TRUE(is_refused("pigment { wood warp { repeat x + y } }", "one axis"));
  EXPECT_TRUE(is_refused("pigment { pavement number_of_sides 5 }", "no pavement"));
}

TEST(Normal, FeelsTheScaleOfATextureMapOnlyUnderItsNoBumpScale) {
  const auto normal = [](const std::string& inner, const std::string& outer) {
    return Painted("texture { checker texture { normal { gradient x 3 " + inner + " } } texture {} " + outer + " }")
        .layers({0.5, 0.3, 0})[0]
        .normal;
  };
  EXPECT_TRUE(near(normal("scale 4", "no_bump_scale"), normalize(Vec3f{-0.1F, 0, -1}), 1e-4F));
  EXPECT_TRUE(near(normal("no_bump_scale", "scale 4"), normalize(Vec3f{-0.4F, 0, -1}), 1e-4F));
  // POV-Ray then shades with a normal that is not of unit length.
  EXPECT_TRUE(near(normal("", "scale 4 no_bump_scale"), normalize(Vec3f{-0.1F, 0, -1}) * 0.25F, 1e-4F));
}

TEST(Texture, KeepsWithinItsLimits) {
  const auto nested = [](int depth) {
    return "#declare P = pigment { rgb 1 } #for (i, 1, " + std::to_string(depth) +
           ") #declare P = pigment { gradient x pigment_map { [0 P] [1 P] } } #end";
  };
  EXPECT_NEAR(Painted("pigment { P }", nested(16)).colour({0.5, 0, 0}).colour.x, 1, 1e-5);
  EXPECT_TRUE(is_refused("pigment { P }", "more than 16 deep", nested(17)));
  // Each level shows four times as many layers, and 4^8 is the limit.
  const auto averaged = [](int levels) {
    return "#declare T = texture {} #for (i, 1, " + std::to_string(levels) +
           ") #declare T = texture { average texture_map { [T] [T] [T] [T] } } #end";
  };
  EXPECT_EQ(Painted("texture { T }", averaged(8)).layers({}).size(), 65536U);
  EXPECT_TRUE(is_refused("texture { T }", "more than 65536 layers", averaged(9)));
  EXPECT_TRUE(Painted("pigment { rgb 1 }", averaged(9)).texture().plain()) << "unused, it is no error";
}

TEST(Texture, RefusesWhatItWouldGetWrong) {
  const std::string balls =
      "#declare F = function { pattern { object { sphere { 0, 1 } } } }"
      "#for (i, 1, 3) #declare Ball = union { isosurface { function { F(x, y, z) } } sphere { x, 1 } }"
      "  #declare F = function { pattern { object { Ball } } } #end";
  EXPECT_TRUE(is_refused("", "nest at most 3 deep", balls));
}

}  // namespace
}  // namespace wfrt
