#include "tests/support/rendering.h"

namespace wfrt {
namespace {

using SubsurfaceScattering = OnEveryBackend;
INSTANTIATE_TEST_SUITE_P(Backends, SubsurfaceScattering, testing::ValuesIn(test_backends()), backend_label);

// `samples` are for diffusion and for single scattering.
std::string wax_slab(const std::string& samples, const std::string& thickness) {
  return "global_settings { subsurface { samples " + samples + " } } box { <-50, -50, 0>, <50, 50, " + thickness +
         "> pigment { rgb <0.8, 0.5, 0.2> } finish { diffuse 1 subsurface { translucency 1 } } interior { ior 1.3 } }";
}
const std::string from_the_front = "light_source { -1000 * z, 1 }";

TEST_P(SubsurfaceScattering, AThickSlabKeepsItsColourButForFresnelLosses) {
  const float passed = square(1 - square(0.3F / 2.3F));
  EXPECT_TRUE(is_colour(probe(wax_slab("4000, 0", "50") + from_the_front), Rgb{0.8F, 0.5F, 0.2F} * passed, 0.005F));
}

// The expected values below are the dipole's integrals, which POV-Ray's pictures match.
TEST_P(SubsurfaceScattering, AThinSlabGlowsFromBehind) {
  EXPECT_TRUE(
      is_colour(probe(wax_slab("4000, 0", "0.2") + "light_source { 1000 * z, 1 }"), {0.410F, 0.177F, 0.021F}, 0.005F));
}

TEST_P(SubsurfaceScattering, SingleScatteringAddsALittle) {
  EXPECT_TRUE(is_colour(probe(wax_slab("0, 600", "50") + from_the_front), {0.040F, 0.038F, 0.030F}, 0.002F));
}

TEST_P(SubsurfaceScattering, NeedsTheGlobalBlock) {
  EXPECT_TRUE(is_colour(
      probe("plane { -z, 0 pigment { rgb 1 } finish { diffuse 0.5 subsurface { translucency 1 } } }" + from_the_front),
      Rgb::all(0.5F)));
}

}  // namespace
}  // namespace wfrt
