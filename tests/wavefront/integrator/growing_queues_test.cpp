// Scenes that need more room in a queue than it starts with.
#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

class GrowingQueues : public OnEveryBackend {
 protected:
  static constexpr const char* headlight = "light_source { -1000 * z rgb 1 shadowless }\n";
  // Texture N of 60 is lit, and has red N / 60. Their mean is 61 / 120.
  static constexpr const char* nth_texture = " texture { pigment { rgb <N / 60, 1, 0> } finish { diffuse 1 } } ";
};
INSTANTIATE_TEST_SUITE_P(Backends, GrowingQueues, testing::ValuesIn(test_backends()), backend_label);

TEST_P(GrowingQueues, AnAverageTakesSixtyTextures) {
  EXPECT_TRUE(
      is_colour(probe(std::string(headlight) + "plane { -z, 0 texture { average texture_map { #for (N, 1, 60) [1 " +
                      "pigment { rgb <N / 60, 1, 0> } finish { diffuse 1 }] #end } } }"),
                {61.0F / 120, 1, 0}));
}

TEST_P(GrowingQueues, ABlobBlendsSixtyComponents) {
  EXPECT_TRUE(is_colour(
      probe(std::string(headlight) + "blob { threshold 1 #for (N, 1, 60) sphere { 0, 1, 1" + nth_texture + "} #end }"),
      {61.0F / 120, 1, 0}, 1e-3F));
}

TEST_P(GrowingQueues, AMeshBlendsThreeCornersOfTwentyLayers) {
  // Each layer covers a tenth of what is below it.
  const Rgb colour = probe(std::string(headlight) + R"(
    #macro Stack(Colour) #for (N, 1, 20) texture { pigment { rgb Colour transmit 0.9 } finish { diffuse 1 } } #end #end
    #declare A = Stack(x) #declare B = Stack(y) #declare C = Stack(z)
    mesh { triangle { <-1, -1, 0>, <2, -1, 0>, <-1, 2, 0> texture_list { A B C } } })");
  EXPECT_TRUE(is_colour(colour, Rgb::all((1 - std::pow(0.9F, 20.0F)) / 3), 0.01F));
}

TEST_P(GrowingQueues, ARayLeavesTwentyNestedSlabsAsItCame) {
  // Parallel faces bend it back to its direction only if no interior is forgotten. The sky shows that direction's x.
  const Rgb colour = probe(R"(
    global_settings { max_trace_level 60 }
    sky_sphere { pigment { function { x + 0.5 } color_map { [0 rgb 0] [1 rgb 1] } } }
    #for (N, 1, 20)
      box { <-50, -50, -N / 10>, <50, 50, N / 10> rotate 30 * y
            pigment { rgbf 1 } finish { diffuse 0 } interior { ior 2 - N / 25 } }
    #end)");
  EXPECT_NEAR(colour.x, 0.5, 1e-4);
}

TEST_P(GrowingQueues, AShadowRayCrossesAHundredSheets) {
  const Rgb colour = probe(R"(
    light_source { <200, 0, -200> rgb 1 } plane { -z, 0 pigment { rgb 1 } finish { diffuse 1 } }
    #for (N, 1, 100) triangle { <N, -900, 0>, <N, 900, 0>, <N, 0, -900> pigment { rgbt <0, 0, 0, 0.99> } } #end)");
  EXPECT_NEAR(colour.x, std::sqrt(0.5) * std::pow(0.99, 100), 1e-4);
}

}  // namespace
}  // namespace wfrt
