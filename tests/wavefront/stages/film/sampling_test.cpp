// Cameras, anti-aliasing, depth of field and indirect light.
#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

class Sampling : public OnEveryBackend {
 protected:
  // 16 x 16 pixels of one unit, white to the left of x = 4.3.
  static constexpr const char* edge =
      "camera { orthographic location <8, 0, -1> direction z right 16 * x up 16 * y }\n"
      "box { <-9, -20, 0>, <4.3, 20, 1> pigment { rgb 1 } finish { emission 1 } }";
  static float mean_red(const Rendering& picture) {
    float sum = 0;
    for (const Pixel& pixel : picture.pixels) sum += pixel.colour.x;
    return sum / static_cast<float>(picture.pixels.size());
  }
};
INSTANTIATE_TEST_SUITE_P(Backends, Sampling, testing::ValuesIn(test_backends()), backend_label);

TEST_P(Sampling, EachProjectionLooksWhereItShould) {
  // The sky's colour is the direction. The pixel is a quarter of the picture right of its centre.
  const auto direction = [](const std::string& camera) {
    return render("camera { " + camera +
                      " right x up y direction z }\n"
                      "sky_sphere { pigment { average pigment_map { [function { x } color_map { [0 rgb 0] [1 rgb 2 * "
                      "x] }] [function { z } color_map { [0 rgb 0] [1 rgb 2 * z] }] } } }",
                  {.width = 2, .height = 1})
        .at(1, 0)
        .colour;
  };
  const auto turned = [](float degrees) { return Rgb{std::sin(radians(degrees)), 0, std::cos(radians(degrees))}; };
  EXPECT_TRUE(is_colour(direction("perspective"), normalize(Rgb{0.25F, 0, 1})));
  EXPECT_TRUE(is_colour(direction("fisheye angle 120"), turned(30)));
  EXPECT_TRUE(is_colour(direction("ultra_wide_angle angle 160"), turned(40)));
  EXPECT_TRUE(is_colour(direction("panoramic"), turned(45)));
  EXPECT_TRUE(is_colour(direction("spherical angle 240"), turned(60)));
  EXPECT_TRUE(is_colour(direction("cylinder 1 angle 80"), turned(20)));
}

TEST_P(Sampling, SupersamplingCountsTheCoveredSamples) {
  const Rendering picture = render(edge, {.width = 16, .height = 16, .samples = 4});
  EXPECT_NEAR(picture.red(3, 5), 1, 1e-5);
  EXPECT_NEAR(picture.red(4, 5), 0.25, 1e-5);
  EXPECT_NEAR(picture.red(5, 5), 0, 1e-5);
  EXPECT_EQ(picture.stats.rays.camera, 16 * 16 * 16);
}

TEST_P(Sampling, MethodOneRefinesBothSidesOfAnEdgeAndNothingElse) {
  const Rendering picture = render(edge, {.width = 16, .height = 16, .anti_aliasing = AntiAliasing{.jitter = 0}});
  EXPECT_NEAR(picture.red(3, 5), 1, 1e-5);
  EXPECT_NEAR(picture.red(4, 5), 0.3, 1e-5);  // 3 of the 9 new samples, and not the first
  EXPECT_EQ(picture.stats.rays.camera, 18 * 18 + 2 * 16 * 9);
}

TEST_P(Sampling, MethodTwoHalvesTowardsTheEdge) {
  const auto coverage = [](int depth) {
    return render(edge,
                  {.width = 16, .height = 16, .anti_aliasing = AntiAliasing{.method = 2, .depth = depth, .jitter = 0}})
        .red(4, 5);
  };
  // The edge is put in the middle of the smallest square that holds it.
  EXPECT_NEAR(coverage(1), 0.5, 1e-5);
  EXPECT_NEAR(coverage(2), 0.25, 1e-5);
  EXPECT_NEAR(coverage(3), 0.375, 1e-5);
  EXPECT_NEAR(coverage(6), 0.296875, 1e-5);
}

TEST_P(Sampling, TheBlurCircleGrowsWithTheDistanceFromFocus) {
  // The lens has radius 1. A small ball half way to the focus spreads over a circle of radius 1 in the plane of focus,
  // where a pixel is 0.1 wide; its own image there has radius 0.2, so its brightness falls to 0.2^2.
  const auto blurred = [](const std::string& ball) {
    return render(
        "camera { location 0 direction 100 * z right 3.2 * x up 3.2 * y aperture 4 focal_point 100 * z blur_samples "
        "300 variance 0 }\n"
        "sphere { " +
            ball + " pigment { rgb 1 } finish { emission 1 } }",
        {.width = 32, .height = 32});
  };
  const Rendering near = blurred("50 * z, 0.1");
  const Rendering sharp = blurred("100 * z, 0.5");
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x) {
      const double radius = std::hypot(x - 15.5, y - 15.5) / 10;
      if (radius < 0.7 || radius > 1.3) {
        EXPECT_NEAR(near.red(x, y), radius < 1 ? 0.04 : 0, 0.03) << x << ", " << y;
      }
      if (radius < 0.4 || radius > 0.6) {
        EXPECT_NEAR(sharp.red(x, y), radius < 0.5 ? 1 : 0, 1e-4) << x << ", " << y;
      }
    }
  }
  EXPECT_NEAR(mean_red(near) * 3.2 * 3.2, pi * 0.04, 0.005);
}

TEST_P(Sampling, BlurStopsWhereItHasConverged) {
  const auto camera_rays = [](const std::string& variance) {
    return render(
               "camera { aperture 1 focal_point z blur_samples 50 variance " + variance + " } background { rgb 0.5 }",
               {.width = 16, .height = 16})
        .stats.rays.camera;
  };
  EXPECT_EQ(camera_rays("0"), 16 * 16 * 50);
  EXPECT_LE(camera_rays("1 / 128"), 16 * 16 * 8);
}

TEST_P(Sampling, BlurLeavesNoBlocksInAPenumbra) {
  // The wall sees a light that is 2 wide past an edge halfway to it, so its lit share is (1 + x) / 2.
  const Rendering picture = render(
      "camera { location -z direction z right 1.6 * x up y aperture 1e-3 focal_point 0 blur_samples 64 }"
      "light_source { -100 * z rgb 1 area_light 2 * x, 2 * y, 17, 17 jitter } box { <-9, -9, -50>, <0, 9, -50.01> }"
      "plane { z, 0 pigment { rgb 1 } finish { ambient 0 diffuse 1 } }",
      {.width = 64, .height = 64});
  for (int x = 0; x < 64; ++x) {
    double sum = 0;
    for (int y = 0; y < 64; ++y) sum += picture.red(x, y);
    EXPECT_NEAR(sum / 64, 0.5 + ((x + 0.5) / 64 - 0.5) * 1.6 / 2, 0.012) << x;
  }
}

TEST_P(Sampling, ABokehShapesTheBlur) {
  // As above, but the lens is the quarter of a square, of area 1, that POV-Ray shows at the bottom left.
  const Rendering picture = render(
      "camera { location 0 direction 100 * z right 3.2 * x up 3.2 * y aperture 4 focal_point 100 * z blur_samples 200"
      "  bokeh { pigment { function { (x > 0.5) & (y < 0.5) } } } }"
      "sphere { 50 * z, 0.1 pigment { rgb 1 } finish { emission 1 } }",
      {.width = 16, .height = 16});
  EXPECT_NEAR((picture.red(5, 10) + picture.red(4, 10) + picture.red(5, 9)) / 3, pi * 0.04, 0.04);
  EXPECT_EQ(picture.red(10, 10) + picture.red(5, 5) + picture.red(10, 5), 0);
}

TEST_P(Sampling, AFurnaceSumsTheGeometricSeries) {
  // Walls that emit 1 and reflect half: each bounce adds half of the last one's light.
  const auto furnace = [](int bounces, const std::string& shape) {
    return render("global_settings { adc_bailout 0 radiosity { recursion_limit " + std::to_string(bounces) + " } }\n" +
                      shape + " pigment { rgb 1 } finish { emission 1 diffuse 0.5 } }",
                  {.width = 6, .height = 6});
  };
  for (const Pixel& pixel : furnace(1, "sphere { 0, 3").pixels) EXPECT_NEAR(pixel.colour.x, 1.5, 1e-3);
  for (const Pixel& pixel : furnace(3, "box { -1, 2").pixels) EXPECT_NEAR(pixel.colour.x, 1.875, 1e-3);
}

TEST_P(Sampling, AWhiteBallVanishesUnderAWhiteSkyAlsoInAMirror) {
  const std::string scene =
      "global_settings { radiosity { } } background { rgb 1 } camera { location -4 * z look_at 0 }\n"
      "sphere { 0, 1 pigment { rgb 1 } finish { diffuse 1 } }\n"
      "plane { x, 1.2 finish { diffuse 0 reflection 1 } no_radiosity }";
  for (const Pixel& pixel : render(scene, {.width = 24, .height = 18}).pixels) EXPECT_NEAR(pixel.colour.x, 1, 1e-3);
}

TEST_P(Sampling, AGlowingBallBleedsByItsFormFactor) {
  // Straight under a ball of radius r whose centre is d away, it covers (r / d)^2 of the cosine-weighted hemisphere.
  const Rendering picture = render(
      "global_settings { radiosity { count 800 recursion_limit 1 } }\n"
      "camera { orthographic location -0.5 * z direction z right 0.01 * x up 0.01 * y }\n"
      "plane { z, 0 pigment { rgb 1 } finish { diffuse 1 } }\n"
      "sphere { -4 * z, 2 pigment { rgb <1, 0.2, 0> } finish { emission 1 } }",
      {.width = 12, .height = 12});
  for (const Pixel& pixel : picture.pixels) EXPECT_TRUE(is_colour(pixel.colour, {0.25F, 0.05F, 0}, 0.005F));
}

TEST_P(Sampling, RadiosityKeepsAContactShadow) {
  // At distance d from where a ball of radius 1 rests, it hides (1 + d^2)^-1.5 of the cosine-weighted sky.
  const Rendering picture = render(
      "global_settings { radiosity { count 200 recursion_limit 1 error_bound 0.5 } } background { rgb 1 }\n"
      "camera { orthographic location -5 * z direction z right 8 * x up 8 * y }\n"
      "plane { z, 0 pigment { rgb 1 } finish { diffuse 1 } } sphere { -z, 1 pigment { rgb 0 } no_image }",
      {.width = 64, .height = 64});
  for (int x = 32; x < 64; ++x)
    EXPECT_NEAR(picture.red(x, 32), 1 - std::pow(1 + square((x - 31.5) / 8), -1.5), 0.07) << x;
}

TEST_P(Sampling, ASmallBrightSourceLeavesNoBlotches) {
  // A ball of radius r at height h gives r^2 h / d^3 of its radiance to a point of the floor that is d from its centre.
  const Rendering picture = render(
      "global_settings { radiosity { count 200 recursion_limit 1 error_bound 0.5 } }\n"
      "camera { orthographic location -0.5 * z direction z right 8 * x up 8 * y }\n"
      "plane { z, 0 pigment { rgb 1 } finish { diffuse 1 } }\n"
      "sphere { -4 * z, 1 pigment { rgb 1 } finish { emission 8 } }",
      {.width = 64, .height = 64});
  double squares = 0;
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x)
      squares += square(picture.red(x, y) - 8 * 4 * std::pow(16 + (square(x - 31.5) + square(y - 31.5)) / 64, -1.5));
  }
  EXPECT_LT(std::sqrt(squares) / 64, 0.008);  // of values from 0.1 to 0.5
}

TEST_P(Sampling, RadiosityTakesAnyCount) {
  const auto gather_rays = [](const std::string& count) {
    return render("global_settings { radiosity { recursion_limit 1 count " + count +
                      " } } plane { -z, -1 pigment { rgb 1 } }",
                  {.width = 2, .height = 2})
        .stats.rays.gathering;
  };
  EXPECT_EQ(gather_rays("6400"), 4 * gather_rays("1600"));
  EXPECT_GT(gather_rays("1600"), 0U);
}

}  // namespace
}  // namespace wfrt
