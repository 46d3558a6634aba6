#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using Dispersion = OnEveryBackend;
INSTANTIATE_TEST_SUITE_P(Backends, Dispersion, testing::ValuesIn(test_backends()), backend_label);

// The probing ray enters glass at 45 degrees, and ends on a glowing strip within it that lies between two angles of
// refraction.
std::string strip_in_glass(double least_index, double most_index) {
  const auto x_at = [](double index) { return std::to_string(std::tan(pi / 4 - std::asin(std::sqrt(0.5) / index))); };
  return "plane { <-1, 0, -1>, 0 pigment { rgbt 1 } interior { ior 1.5 dispersion 1.2 dispersion_samples 3 } }"
         "box { <" +
         x_at(least_index) + ", -1, 1>, <" + x_at(most_index) +
         ", 1, 1.0001> pigment { rgb 1 } finish { emission 1 } }";
}

TEST_P(Dispersion, BendsEachBandBySnellsLaw) {
  // The bands' colours are POV-Ray's.
  const Rgb colours[] = {{0.795F, 0.264F, 0}, {0.159F, 0.735F, 0.302F}, {0.040F, 0.002F, 0.694F}};
  for (int band = 0; band < 3; ++band) {
    const double index = 1.5 * std::pow(1.2, (band - 1) / 3.0);
    EXPECT_TRUE(is_colour(probe(strip_in_glass(index - 0.005, index + 0.005)), colours[band], 3e-3F)) << band;
  }
}

TEST_P(Dispersion, SplitsARayOnlyOnce) {
  const Rendering picture = render(
      std::string(probing_camera) +
          "background { rgb 1 }"
          "box { -1, 1 rotate 20 * y pigment { rgbt 1 } interior { ior 1.5 dispersion 1.1 dispersion_samples 9 } }",
      {.width = 1, .height = 1});
  EXPECT_TRUE(is_colour(picture.at(0, 0).colour, white(), 0.01F));
  EXPECT_EQ(picture.stats.rays.refracted, 2 * 9);
}

}  // namespace
}  // namespace wfrt
