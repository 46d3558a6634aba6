#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using Photons = OnEveryBackend;
INSTANTIATE_TEST_SUITE_P(Backends, Photons, testing::ValuesIn(test_backends()), backend_label);

const std::string wall = "plane { -z, 0 pigment { rgb 1 } finish { diffuse 1 } }";
const std::string settings = "global_settings { photons { count 5000 jitter 0 gather 20, 400 media 50 } }";

// Hidden from the camera, between z = -5 - thickness and z = -5.
std::string pane(const std::string& thickness, const std::string& more) {
  return "box { <-1, -1, -5 - " + thickness + ">, <1, 1, -5> no_image " + more + " }";
}
const std::string glass = "pigment { rgbf <1, 0.5, 0.25, 1> } interior { ior 2 } photons { target refraction on }";

TEST_P(Photons, ThroughAThinPaneEqualTheFilteredLight) {
  for (const char* light : {"light_source { -10 * z, 1 }", "light_source { -1e6 * z, 1 }",
                            "light_source { -10 * z, 1 parallel point_at 0 }"})
    EXPECT_TRUE(is_colour(probe(settings + wall + light + pane("0.01", glass)), {1, 0.25F, 0.0625F}, 0.02F)) << light;
}

TEST_P(Photons, ThroughASlabComeFromANearerImage) {
  // Two units of glass look like one, so the light seems 9 away in place of 10.
  EXPECT_NEAR(
      probe(settings + wall + "light_source { -10 * z, 1 spotlight radius 9 falloff 10 point_at 0 }" + pane("2", glass))
          .x,
      100.0 / 81, 0.025);
}

TEST_P(Photons, SpreadFromAConvexMirror) {
  // Its focus is 2 behind it, so 3 before it the beam is 5 / 2 as wide.
  const std::string mirror =
      "sphere { -7 * z, 4 clipped_by { box { <-1, -1, -4>, <1, 1, -2> } } no_image "
      "finish { reflection { 1 exponent 0.9 } } photons { target reflection on } }";
  EXPECT_NEAR(probe(settings + wall + mirror + "light_source { -z, 1 cylinder radius 5 falloff 6 point_at -2 * z }").x,
              0.16, 0.005);
}

TEST_P(Photons, StopAtAnythingBeforeTheTargetUnlessItPassesThem) {
  const auto behind = [](const std::string& flags) {
    const std::string second_target = "object { " + pane("0.01", glass) + " translate 9 * x }";
    return probe(settings + wall + "light_source { -10 * z, 1 parallel point_at 0 }" + pane("0.01", glass) +
                 second_target + "box { <-2, -2, -8>, <2, 2, -7> no_image pigment { rgbt <1, 1, 1, 0.8> } " + flags +
                 " }")
        .x;
  };
  EXPECT_EQ(behind(""), 0);
  EXPECT_NEAR(behind("no_shadow"), 1, 0.02);
  EXPECT_NEAR(behind("photons { pass_through }"), 0.64, 0.015);
}

TEST_P(Photons, LightMediaAsDirectLightWould) {
  const std::string haze =
      "box { <-1, -1, -0.5>, <1, 1, 0.5> hollow pigment { rgbt 1 }"
      "interior { media { scattering { 1, 0.4 extinction 0 } method 2 } } }";
  const std::string lens = "box { <-1.5, 3, -1.5>, <1.5, 3.1, 1.5> pigment { rgbf 1 } photons { target } }";
  EXPECT_NEAR(
      probe(settings + haze + lens + "light_source { 9 * y, 1 parallel point_at 0 photons { refraction on } }").x, 0.4,
      0.05);
}

TEST_P(Photons, AreRefusedInAbsurdNumbers) {
  EXPECT_THROW(probe("global_settings { photons { spacing 1e-6 } } light_source { -10 * z, 1 }" + pane("1", glass)),
               RenderLimitError);
}

}  // namespace
}  // namespace wfrt
