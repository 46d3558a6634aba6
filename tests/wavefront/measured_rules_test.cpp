// Rules that POV-Ray's manual leaves out. The expected values are from its pictures of the same scenes.
#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using MeasuredRules = OnEveryBackend;
INSTANTIATE_TEST_SUITE_P(Backends, MeasuredRules, testing::ValuesIn(test_backends()), backend_label);

TEST_P(MeasuredRules, AFloorWinsOverACoincidentFace) {
  const Rendering picture = render(R"(
    #default { finish { emission 1 } } camera { location <1, 5.3, -2> look_at 0 }
    box { <-9, -6, -9>, <9, -3, 9> rotate 40 * y translate 2 * y pigment { rgb y } } plane { y, -1 pigment { rgb x } })",
                                   {.width = 20, .height = 20});
  for (const Pixel& pixel : picture.pixels) ASSERT_TRUE(is_colour(pixel.colour, {1, 0, 0}));
}

TEST_P(MeasuredRules, ARainbowFiltersAsMuchAsItShows) {
  EXPECT_TRUE(is_colour(probe(R"(
    plane { -z, 0 pigment { rgb 0.8 } finish { emission 1 } }
    rainbow { direction <0, -1, 1> angle 45 width 5 distance 10
              color_map { [0 rgbf <0.2, 0.4, 0.6, 0.5>] [1 rgbf <0.2, 0.4, 0.6, 0.5>] } })"),
                        {0.3463F, 0.4913F, 0.6364F}));
}

TEST_P(MeasuredRules, ARainbowsEndsFadeSmoothly) {
  EXPECT_NEAR(probe(R"(
    background { rgb 0.8 }
    rainbow { direction <0, -1, 1> up vaxis_rotate(y, <0, -1, 1>, 30) angle 45 width 5 arc_angle 120 falloff_angle 40
              color_map { [0 rgb 0.2] [1 rgb 0.2] } })")
                  .x,
              0.294, 1e-3);
}

TEST_P(MeasuredRules, AParallelSpotlightHasNoEdgeAndRefractionCastsNoShadow) {
  EXPECT_TRUE(is_colour(probe(R"(
    light_source { <50, 10, -10>, 1 spotlight parallel point_at 50 * x }
    sphere { <0, 5, -5>, 1 pigment { rgbt 1 } interior { refraction 0.5 } }
    plane { -z, 0 pigment { rgb 1 } finish { diffuse sqrt(2) } })"),
                        white()));
}

TEST_P(MeasuredRules, ASpotlightsRadiusWinsOverASmallerFalloff) {
  const auto lit = [](const std::string& beam) {
    return probe("plane { -z, 0 pigment { rgb 1 } finish { diffuse 1 } } light_source { -z, 1 spotlight " + beam + " }")
        .x;
  };
  EXPECT_NEAR(lit("point_at x radius 50 falloff 10"), 1, 1e-4);
  EXPECT_EQ(lit("point_at x radius 40 falloff 10"), 0);
  EXPECT_EQ(lit("point_at -z"), 0);
}

TEST_P(MeasuredRules, AColourOutsideAPigmentIsIgnored) {
  EXPECT_TRUE(is_colour(probe(R"(
    #declare Lamp = light_source { -z, rgb <1, 1, 0> } light_source { Lamp color rgb z }
    plane { -z, 0 pigment { rgb <0, 1, 1> } finish { diffuse 1 } color rgb x })"),
                        {0, 1, 0}));
}

TEST_P(MeasuredRules, CausticsInAFinishAreTheExponentItself) {
  // The light meets the pane at 60 degrees, which adds (1/2)^exponent, and the floor head on.
  const auto lit = [](const std::string& caustics) {
    return probe(
               "plane { -z, 0 pigment { rgb 1 } finish { diffuse 1 } } light_source { -5 * z, 1 }"
               "disc { -z, <sqrt(3), 0, 1>, 0.5 pigment { rgbt 1 } no_image " +
               caustics + " }")
        .x;
  };
  EXPECT_NEAR(lit("finish { caustics 2 }"), 1.25, 1e-3);
  EXPECT_NEAR(lit("interior { caustics 3 / 45 }"), 1.125, 1e-3);
}

TEST_P(MeasuredRules, AMaterialsTransformMovesEarlierTextures) {
  EXPECT_TRUE(is_colour(probe(R"(
    plane { -z, 0 pigment { gradient x color_map { [0 rgb 0] [1 rgb 1] } } finish { emission 1 }
            material { texture { pigment { rgbt 1 } } translate -0.25 * x } })"),
                        Rgb::all(0.25F)));
}

TEST_P(MeasuredRules, FogDimsLightOnlyOutsideSolidObjects) {
  const auto fogged_length = [](const std::string& glass) {
    return -100 * std::log(probe(R"(
      fog { distance 100 rgb 0 } light_source { <0, 100, -100> / sqrt(2), 1 media_attenuation on }
      plane { -z, 0 pigment { rgb 1 } finish { diffuse sqrt(2) } } sphere { )" +
                                 glass + " pigment { rgbt 1 } }")
                               .x);
  };
  EXPECT_NEAR(fogged_length("<0, 50, -50> / sqrt(2), 20"), 70, 0.1);
  EXPECT_NEAR(fogged_length("<0, 50, -50> / sqrt(2), 20 hollow"), 110, 0.1);
  EXPECT_NEAR(fogged_length("0, 20"), 80, 0.1);
}

TEST_P(MeasuredRules, AnOmnimaxDomeFillsAWidePicture) {
  const Rendering picture = render(R"(
    camera { omnimax right 2 * x } sky_sphere { pigment { gradient y color_map { [0 rgb 0] [1 rgb 1] } scale 2 translate -y } })",
                                   {.width = 9, .height = 9});
  EXPECT_NEAR(2 * picture.red(4, 0) - 1, 0.9819, 1e-3);
  EXPECT_NEAR(2 * picture.red(4, 4) - 1, 0.3058, 1e-3);
  EXPECT_NEAR(2 * picture.red(4, 8) - 1, -0.6146, 1e-3);
  EXPECT_EQ(picture.red(1, 4), 0);
}

}  // namespace
}  // namespace wfrt
