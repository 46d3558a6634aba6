#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using Media = OnEveryBackend;
INSTANTIATE_TEST_SUITE_P(Backends, Media, testing::ValuesIn(test_backends()), backend_label);

const std::string white_wall = "plane { -z, -5 pigment { rgb 1 } finish { emission 1 diffuse 0 } }";

// The probing ray is within it from z = 0 to z = 1.
std::string slab(const std::string& media, const std::string& modifiers = "") {
  return "box { <-1, -1, 0>, 1 hollow pigment { rgbt 1 } interior { media { " + media + " } } " + modifiers + " }";
}

TEST_P(Media, AbsorbByBeersLaw) {
  const Rgb expected{std::exp(-0.5F), std::exp(-1.0F), std::exp(-2.0F)};
  EXPECT_TRUE(is_colour(probe(white_wall + slab("absorption <0.5, 1, 2>")), expected));
  EXPECT_TRUE(is_colour(probe(white_wall + slab("absorption <0.5, 1, 2> / 2", "scale 2")), expected));
  EXPECT_TRUE(is_colour(probe(white_wall + "media { absorption <0.5, 1, 2> / 15 }"), expected));
}

TEST_P(Media, ActOnlyInHollowObjects) {
  EXPECT_TRUE(is_colour(probe(white_wall + slab("absorption 1", "hollow off")), white()));
  const std::string solid = "box { <-2, -2, 0.3>, <2, 2, 0.7> pigment { rgbt 1 } }";
  EXPECT_NEAR(probe(slab("emission 0.5") + solid).x, 0.3, 1e-3);
}

TEST_P(Media, ConvergeToTheIntegralByEveryMethod) {
  // The integral of z exp(-z^2) from 0 to 1.
  const double expected = (1 - std::exp(-1.0)) / 2;
  const std::string medium = "emission 1 absorption 2 density { function { z } } ";
  for (const char* sampling : {"method 1 intervals 500", "method 2 intervals 500", "method 3 samples 4000"})
    EXPECT_NEAR(probe(slab(medium + sampling)).x, expected, 1e-3) << sampling;
}

TEST_P(Media, HaveSixCellsByDefault) {
  double sum = 0;
  for (int cell = 0; cell < 6; ++cell) sum += 0.5 / 6 * std::exp(-2.0 * cell / 6);
  EXPECT_NEAR(probe(slab("emission 0.5 absorption 2")).x, sum, 2e-4);
}

TEST_P(Media, MultiplyTheirDensitiesAndMoveThemWithTheObject) {
  const std::string medium = "emission 1 method 2 density { rgb 0.5 } density { function { x + 0.5 } }";
  EXPECT_NEAR(probe(slab(medium)).x, 0.25, 1e-3);
  EXPECT_NEAR(probe(slab(medium, "translate 0.3 * x")).x, 0.1, 1e-3);
}

TEST_P(Media, ScatterByTheirPhaseFunction) {
  const auto lit = [](const std::string& scattering) {
    return probe(slab("scattering { " + scattering + " extinction 0 }") + "light_source { 1000 * y, 1 }").x;
  };
  EXPECT_NEAR(lit("1, 0.5"), 0.5, 1e-3);
  EXPECT_NEAR(lit("4, 0.5"), 0.4, 1e-3);
  EXPECT_NEAR(lit("5, 0.5 eccentricity 0.5"), 0.5 * 0.75 / std::pow(1.25, 1.5), 1e-3);
}

TEST_P(Media, ShowANarrowBeamOnAnEndlessRay) {
  // Its soft edges count half, so the beam is 1.5 wide.
  EXPECT_NEAR(probe("media { scattering { 1, 0.2 extinction 0 } method 2 samples 50 }"
                    "light_source { 9 * y, 1 cylinder radius 0.5 falloff 1 point_at 0 }")
                  .x,
              0.3, 2e-3);
}

TEST_P(Media, CastShadows) {
  const std::string scene = "plane { -z, -5 pigment { rgb 1 } finish { diffuse 1 } } light_source { -20 * z, 1 }";
  EXPECT_NEAR(probe(scene + slab("absorption 0.5", "no_image")).x, std::exp(-0.5), 1e-3);
}

}  // namespace
}  // namespace wfrt
