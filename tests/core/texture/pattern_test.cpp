#include <random>

#include "core/texture/patterns/noise.h"
#include "core/texture/patterns/pavement.h"
#include "tests/support/painted.h"

namespace wfrt {
namespace {

// The values are those that POV-Ray 3.7.0.10 prints for these pigments as functions.
TEST(Pattern, HasThePovRayValues) {
  const std::array<Vec3d, 3> points{{{0.37, 0.81, -1.23}, {-1.62, -0.44, 0.58}, {1.09, -1.31, 0.15}}};
  const std::vector<std::pair<std::string, std::array<double, 3>>> cases{
      {"agate", {0.88250, 0.23787, 0.88321}},
      {"agate agate_turb 0.3 turbulence 0.2", {0.85209, 0.56094, 0.89188}},
      {"bozo noise_generator 1", {0.44821, 0.50022, 0.14469}},
      {"bozo", {0.49016, 0.51564, 0.34148}},
      {"bozo noise_generator 3", {0.35780, 0.55405, 0.46843}},
      {"cells", {0.95931, 0.21773, 0.93908}},
      {"crackle", {0.01077, 0.35405, 0.17416}},
      {"crackle form <0.3, -0.5, 0.6> metric 3 offset 0.2", {0.29974, 0.28049, 0.20549}},
      {"crackle metric 1", {0.21340, 0.50134, 0.23462}},
      {"crackle solid", {0.56975, 0.57914, 0.49818}},
      {"dents", {0.11777, 0.13710, 0.03982}},
      {"granite", {0.37370, 0.27478, 0.52746}},
      {"granite noise_generator 1", {0.35228, 0.25371, 0.51559}},
      {"leopard", {0.00229, 0.08540, 0.00054}},
      {"marble turbulence 0.6 omega 0.7", {0.79135, 0.54120, 0.32172}},
      {"onion", {0.51852, 0.77606, 0.71076}},
      {"quilted control0 0.4", {0.15435, 0.01992, 0.26785}},
      {"radial frequency 3", {0.61045, 0.66415, 0.93468}},
      {"ripples phase 0.2", {0.72940, 0.65077, 0.79414}},
      {"spiral1 4 turbulence 0.1", {0.98721, 0.96133, 0.59622}},
      {"spiral2 3", {0.61430, 0.74395, 0.07458}},
      {"waves frequency 2", {0.03006, 0.12260, 0.67020}},
      {"wood turbulence <0.2, 0.05, 0> lambda 3", {0.63456, 0.91640, 0.94560}},
      {"wrinkles", {0.57418, 0.48356, 0.38078}},
      {"mandel 40 exponent 3 interior 1, 0.8 scale 2", {0.31089, 0.02500, 0.27500}},
      {"julia <0.3, 0.5>, 20 exterior 6, 0.2 scale 2", {1.00000, 0.41830, 0.58101}},
      {"magnet 1 mandel 30", {1.00000, 0.10000, 0.33333}},
      {"magnet 2 julia <1.1, 0.7>, 30", {0.10000, 1.00000, 1.00000}},
      {"tiling 5", {0.27991, 0.63658, 0.66440}},
      {"tiling 12", {0.75333, 0.38667, 0.60667}},
      {"tiling 21", {0.64093, 0.78891, 0.59798}},
      {"tiling 24", {0.80000, 0.77198, 0.99676}},
      {"tiling 25 scale 0.01", {0.72453, 0.95112, 0.09580}},
      {"tiling 25 scale 0.12", {0.44583, 0.64539, 0.33333}},
      {"tiling 25 scale 0.03", {0.21933, 0.49585, 0.31862}},
      {"tiling 26 scale 0.1", {0.16577, 0.97715, 0.00000}},
      {"tiling 27 scale 0.1", {0.13336, 0.27122, 0.93338}},
      {"pavement number_of_sides 4 number_of_tiles 5 pattern 9 form 2 exterior 1", {0.12868, 0.13278, 0.84456}},
      {"pavement number_of_tiles 6 pattern 7 exterior 2 interior 1 form 1 scale 0.7", {0.91308, 0.44286, 0.37198}},
      {"pavement number_of_sides 6 number_of_tiles 3 pattern 2 form 2 scale 0.4", {0.00000, 0.77891, 0.00000}},
      {"bozo warp { turbulence 0.5 octaves 3 } scale <1, 2, 3>", {0.29217, 0.62967, 0.46279}},
      {"bozo warp { black_hole 0, 3 strength 2 }", {0.34042, 0.54668, 0.52651}},
      {"bozo warp { repeat 0.8 * y flip x + y offset z }", {0.33534, 0.41803, 0.54783}},
      {"bozo warp { cylindrical dist_exp 1 }", {0.57801, 0.22311, 0.58670}},
      {"bozo warp { spherical orientation x }", {0.35034, 0.42638, 0.42100}},
      {"bozo warp { toroidal major_radius 0.7 }", {0.55435, 0.50473, 0.51071}},
      {"bozo warp { cubic }", {0.54407, 0.51357, 0.35269}},
  };
  for (const auto& [pattern, values] : cases) {
    const Painted painted = in_grey(pattern);
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(painted.colour(points[i]).colour.x, values[i], 2e-4) << pattern << ' ' << i;
  }
}

TEST(Pattern, ShapesItsValueByFrequencyPhaseAndWave) {
  const auto at_an_eighth = [](const std::string& wave) {
    return in_grey("gradient x " + wave).colour({0.125, 0, 0}).colour.x;
  };
  EXPECT_NEAR(at_an_eighth("frequency 2 phase 0.5"), 0.75, 1e-5);
  EXPECT_NEAR(at_an_eighth("frequency -1"), 0.875, 1e-5);
  EXPECT_NEAR(at_an_eighth("frequency 0 phase 0.5"), 0.125, 1e-5);
  EXPECT_NEAR(at_an_eighth("sine_wave"), 0.5 + std::sqrt(0.125), 1e-5);
  EXPECT_NEAR(at_an_eighth("triangle_wave"), 0.25, 1e-5);
  EXPECT_NEAR(at_an_eighth("scallop_wave"), std::sin(pi / 8), 1e-5);
  EXPECT_NEAR(at_an_eighth("cubic_wave"), 2.75 / 64, 1e-5);
  EXPECT_NEAR(at_an_eighth("poly_wave 2"), 1.0 / 64, 1e-5);
  EXPECT_EQ(in_grey("gradient x").colour({1, 0, 0}).colour.x, 1);
}

TEST(Pattern, GivesASurfaceOnABoundaryTheCellAbove) {
  const Painted floor("pigment { checker rgb 0, rgb 1 }");
  for (const double y : {0.0, -1e-13, 1e-13}) {
    EXPECT_EQ(floor.colour({0.5, y, 0.5}).colour.x, 0);
    EXPECT_EQ(floor.colour({1e9 + 1.5, y, 0.5}).colour.x, 1);
  }
}

TEST(Pattern, PicksFromLists) {
  const auto place = [](const std::string& list, Vec3d point) {
    return Painted("pigment { " + list + " }").colour(point).colour.x;
  };
  EXPECT_EQ(place("brick rgb 0, rgb 1", {2, 2.8, 1}), 0);
  EXPECT_EQ(place("brick rgb 0, rgb 1", {2, 1, 1}), 1);
  EXPECT_EQ(place("hexagon rgb 0, rgb 1, rgb 2", {1.5, 0, -0.8}), 1);
  EXPECT_EQ(place("square rgb 0, rgb 1, rgb 2, rgb 3", {-0.5, 0, 0.5}), 3);
  EXPECT_EQ(place("cubic rgb 0, rgb 1, rgb 2, rgb 3, rgb 4, rgb 5", {1, -3, 2}), 4);
  EXPECT_EQ(place("object { sphere { x, 0.5 } rgb 0, rgb 1 }", {1.2, 0, 0}), 1);
  EXPECT_EQ(place("object { sphere { x, 0.5 } rgb 0, rgb 1 }", {0.2, 0, 0}), 0);
}

TEST(Pattern, SeesTheSurfaceForSlopeAndIncidence) {
  const Vec3f tilted{0, std::sqrt(0.5F), -std::sqrt(0.5F)};
  EXPECT_NEAR(in_grey("slope y").layers({}, tilted)[0].pigment.colour.x, 0.75, 1e-5);
  EXPECT_NEAR(in_grey("slope { y, 0.5, 1 altitude 3 * x, 0, 10 }").layers({2, 0, 0}, tilted)[0].pigment.colour.x, 0.275,
              1e-5);
  EXPECT_NEAR(in_grey("aoi").layers({}, tilted)[0].pigment.colour.x, 0.75, 1e-5);
}

TEST(Pattern, NestsFunctionsAndPigments) {
  const Painted painted("pigment { pigment_pattern { function { G(x, y, z).red } } color_map { [0 rgb 0] [1 rgb 4] } }",
                        "#declare F = function { pattern { gradient y } }"
                        "#declare G = function { pigment { function { F(x, y, z) / 2 } } }");
  EXPECT_NEAR(painted.colour({0, 0.4, 0}).colour.x, 0.8, 1e-5);
}

TEST(Pattern, FindsObjectsWithinFunctions) {
  // A ball, an isosurface of its pattern, and a function of that one's pattern: three functions deep.
  const Painted within("pigment { function { G(x, y, z) } }",
                       "#declare F = function { pattern { object { sphere { x, 0.5 } } } }"
                       "#declare Ball = isosurface { function { 0.5 - F(x, y, z) } contained_by { box { -2, 2 } } }"
                       "#declare G = function { pattern { object { Ball translate y } } }");
  EXPECT_EQ(within.colour({1, 1.4, 0}).colour.x, 1);
  EXPECT_EQ(within.colour({1, 0.4, 0}).colour.x, 0);
}

TEST(Pattern, PavesWithPolyformsOfTheStatedSize) {
  // In a period of n squares, polyominoes of t squares have at least (t - 1) n / t open edges, and only a block of
  // 2 x 2 adds to them.
  for (int tiles = 1; tiles <= 6; ++tiles) {
    for (int variant = 1; variant <= pavement_variants(4, tiles); ++variant) {
      PavementParameters pavement{4, tiles, variant};
      lay_pavement(pavement);
      const int squares = pavement.width * pavement.height;
      int open = 2 * squares;
      for (const unsigned walls : pavement.walls) open -= std::popcount(walls);
      EXPECT_EQ(squares % tiles, 0);
      EXPECT_GE(open, (tiles - 1) * squares / tiles);
      EXPECT_LE(open, (tiles - 1 + max(tiles / 2 - 1, 0)) * squares / tiles);
    }
  }
}

TEST(Pattern, StaysInItsMapAtAnyPoint) {
  const double huge = std::numeric_limits<double>::max();
  for (const std::string pattern :
       {"agate", "cells", "crackle", "granite", "radial", "tiling 9", "tiling 25", "tiling 27", "pavement", "waves",
        "wood turbulence 1", "mandel 9", "bozo warp { repeat x }"}) {
    const Painted painted = in_grey(pattern);
    for (const double v : {0.0, -1e30, huge, std::nan("")}) {
      const float value = painted.colour({v, -v, v}).colour.x;
      EXPECT_TRUE(value >= 0 && value <= 1) << pattern << " at " << v;
    }
  }
}

TEST(Noise, IsContinuousAcrossCells) {
  const Painted painted = in_grey("bozo");
  const SceneView scene = painted.scene.view();
  std::mt19937 random(1);
  std::uniform_real_distribution<double> anywhere(-9000, 9000);
  for (int i = 0; i < 300; ++i) {
    Vec3d point{anywhere(random), anywhere(random), anywhere(random)}, step;
    point.at(i % 3) = std::round(point[i % 3]);
    step.at(i % 3) = 1e-6;
    EXPECT_TRUE(near(vector_noise_at(scene, point - step, true), vector_noise_at(scene, point + step, true)));
    EXPECT_NEAR(noise_at(scene, point - step, 0, true), noise_at(scene, point + step, 0, true), 1e-5);
  }
}

TEST(Noise, HasTablesOnlyWhereItIsUsed) {
  EXPECT_TRUE(Painted("pigment { checker } normal { wood }").scene.texturing.noise.empty());
  for (const char* noisy : {"pigment { checker turbulence 1 }", "normal { bumps }",
                            "pigment { onion warp { turbulence 1 } }", "finish { irid { 0.2 turbulence 1 } }"}) {
    EXPECT_EQ(Painted(noisy).scene.texturing.noise.size(), 1U) << noisy;
  }
}

}  // namespace
}  // namespace wfrt
