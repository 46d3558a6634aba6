// Reflection, transmission, and what rays meet between surfaces.
#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

class Bounces : public OnEveryBackend {
 protected:
  static constexpr const char* white_sky = "background { rgb 1 }\n";
  // At z = 10. Its brightness tells where it was hit: 0.5 at x = 0, and 0.05 more for each unit.
  static constexpr const char* ruler =
      "plane { z, 10 pigment { gradient x scale 20 translate -10 * x } finish { emission 1 diffuse 0 } }\n";
  static std::string glass(double ior, const std::string& more = "") {
    return " pigment { rgbf 1 } finish { diffuse 0 } interior { ior " + std::to_string(ior) + " " + more + " } ";
  }
  // How far a slab, met at 30 degrees, moves a ray to the side.
  static double slab_shift(double thickness, double ior) {
    const double inside = std::asin(0.5 / ior);
    return thickness * std::sin(pi / 6 - inside) / std::cos(inside);
  }
};
INSTANTIATE_TEST_SUITE_P(Backends, Bounces, testing::ValuesIn(test_backends()), backend_label);

TEST_P(Bounces, FacingMirrorsAddOneTermForEachLevel) {
  const std::string look = " pigment { rgb 1 } finish { emission 1 diffuse 0 reflection 0.5 } }\n";
  const std::string mirrors = "plane { z, 0" + look + "plane { z, -11" + look;
  EXPECT_NEAR(probe("global_settings { max_trace_level 1 }" + mirrors).x, 1, 1e-5);
  EXPECT_NEAR(probe("global_settings { max_trace_level 4 }" + mirrors).x, 1.875, 1e-5);
  EXPECT_NEAR(probe("global_settings { max_trace_level 50 adc_bailout 0.2 }" + mirrors).x, 1.75, 1e-5);
}

TEST_P(Bounces, ReflectionVariesWithTheAngle) {
  const auto tilted = [](const std::string& reflection) {
    return probe(white_sky + ("plane { z, 0 rotate 60 * y pigment { rgb <1, 0.5, 0> } finish { diffuse 0 reflection " +
                              reflection + " } }"));
  };
  EXPECT_TRUE(is_colour(tilted("{ 0.2, 1 falloff 2 }"), Rgb::all(0.4F)));
  EXPECT_TRUE(is_colour(tilted("rgb <0.1, 0.2, 0.3>"), {0.1F, 0.2F, 0.3F}));
  EXPECT_TRUE(is_colour(tilted("{ 1 metallic }"), {1, 0.5296F, 0.0593F}));
}

TEST_P(Bounces, GlassReflectsFourPercentHeadOn) {
  const std::string pane =
      "global_settings { max_trace_level 2 } box { <-1, -1, 0>, 1 pigment { rgb 0 } interior { ior 1.5 }";
  EXPECT_NEAR(probe(white_sky + pane + " finish { reflection { 0, 1 fresnel } } }").x, 0.04, 1e-5);
}

TEST_P(Bounces, AnExponentBendsTheReflectedColour) {
  EXPECT_NEAR(probe("background { rgb 0.25 } plane { z, 0 finish { reflection { 0.8 exponent 2 } } }").x, 0.4, 1e-4);
}

TEST_P(Bounces, FilterTintsAndTransmitDoesNot) {
  const std::string sheet =
      white_sky + std::string("plane { z, 0 pigment { rgbft <1, 0.5, 0, 0.4, 0.2> } finish { diffuse 0 ");
  EXPECT_TRUE(is_colour(probe(sheet + "} }"), {0.6F, 0.4F, 0.2F}));
  EXPECT_TRUE(is_colour(probe(sheet + "emission 1 } }"), {1, 0.6F, 0.2F}));
  EXPECT_TRUE(is_colour(probe(sheet + "reflection 0.5 conserve_energy } }"), {0.8F, 0.7F, 0.6F}));
}

TEST_P(Bounces, ASlabShiftsTheRayBySnellsLaw) {
  const Rgb colour = probe(ruler + ("box { <-9, -9, 0>, <9, 9, 2> rotate 30 * y" + glass(1.5) + "}"));
  EXPECT_NEAR((colour.x - 0.5) * 20, slab_shift(2, 1.5), 2e-3);
}

TEST_P(Bounces, NestedGlassRefractsByTheRatioOfItsIndices) {
  const Rgb colour =
      probe(ruler + ("global_settings { max_trace_level 9 } box { <-9, -9, 0>, <9, 9, 3> rotate 30 * y" + glass(1.5) +
                     "}" + "box { <-8, -8, 1>, <8, 8, 2> rotate 30 * y" + glass(1.2) + "}"));
  EXPECT_NEAR((colour.x - 0.5) * 20, slab_shift(2, 1.5) + slab_shift(1, 1.2), 2e-3);
}

TEST_P(Bounces, APrismTurnsTheRayByTotalReflection) {
  const auto through = [](double ior) {
    return probe("intersection { box { -1, 1 } plane { <-1, 0, 1>, 0 }" + glass(ior) + "}\n" +
                 "sphere { 5 * x, 1 pigment { rgb 1 } finish { emission 1 } }")
        .x;
  };
  EXPECT_NEAR(through(1.5), 1, 1e-4);
  EXPECT_NEAR(through(1.2), 0, 1e-4);
}

TEST_P(Bounces, LightFadesWithinGlass) {
  const auto through = [](const char* fading) { return probe(white_sky + ("box { -1, 1" + glass(1.5, fading) + "}")); };
  EXPECT_TRUE(is_colour(through("fade_distance 1 fade_power 2 fade_color <0, 0.5, 1>"), {0.2F, 0.6F, 1}));
  EXPECT_TRUE(is_colour(through("fade_distance 4 fade_power 1001"), Rgb::all(std::exp(-0.5F))));
}

TEST_P(Bounces, UnbentRaysUseNoDepthAndNoneIsDropped) {
  // Each sheet sends a ray on and a ray back, which ends at the depth limit, so the pool of waiting rays must grow.
  const Scene scene = scene_from(
      "camera { orthographic location -z direction z } background { rgb 1 }\n"
      "global_settings { max_trace_level 2 adc_bailout 0 }\n"
      "#for (I, 1, 200) plane { z, I pigment { rgbt 1 } finish { reflection 0.001 } } #end");
  const Rendering picture = render(scene, {.width = 8, .height = 8, .queue_size = 16});
  for (const Pixel& pixel : picture.pixels) EXPECT_NEAR(pixel.colour.x, 1.001, 1e-5);
  EXPECT_EQ(picture.stats.rays.refracted, 64 * 200);
  EXPECT_EQ(picture.stats.rays.reflected, 64 * 200);
}

TEST_P(Bounces, TheCourseDialectStopsAtSixRays) {
  const std::string look = " pigment { color rgb <1, 1, 1> } finish { ambient 1 diffuse 0 reflection 0.5 } }\n";
  const Scene scene = scene_from(
      "camera { location <0, 0, 0> up <0, 1, 0> right <1, 0, 0> look_at <0, 0, 1> }\n"
      "plane { <0, 0, -1>, -1" +
          look + "plane { <0, 0, 1>, -1" + look,
      Dialect::cpe473);
  EXPECT_NEAR(probe(scene).x, 1 - 1.0 / 64, 1e-5);
}

TEST_P(Bounces, CornerTexturesAreMixedAfterShading) {
  // The ray meets the triangle with weights 1/2, 1/4 and 1/4.
  const auto mixed = [](const std::string& third) {
    return probe(white_sky +
                 ("#default { finish { emission 1 diffuse 0 } }\n"
                  "mesh2 { vertex_vectors { 3, <-1, -1, 0>, <3, -1, 0>, <-1, 3, 0> }\n"
                  "texture_list { 3, texture { pigment { rgb x } } texture { pigment { rgb y } } texture { pigment { " +
                  third +
                  " } } }\n"
                  "face_indices { 1, <0, 1, 2>, 0, 1, 2 } }"));
  };
  EXPECT_TRUE(is_colour(mixed("rgb z"), {0.5F, 0.25F, 0.25F}));
  EXPECT_TRUE(is_colour(mixed("rgbt <0, 0, 1, 0.8>"), {0.7F, 0.45F, 0.25F}));
}

TEST_P(Bounces, ALayerShowsThroughTheOneAbove) {
  EXPECT_TRUE(is_colour(
      probe("light_source { -9 * z rgb 1 } plane { z, 0 texture { pigment { rgb <1, 1, 0> } finish { diffuse 1 } }\n"
            "texture { pigment { rgbf <0.5, 0, 1, 0.8> } finish { diffuse 0.5 } } }"),
      {0.45F, 0, 0.1F}));
}

TEST_P(Bounces, FogThickensExponentially) {
  const std::string ball = "sphere { z, 1 pigment { rgb x } finish { emission 1 } }";
  const float clear = std::exp(-2.0F);
  EXPECT_TRUE(is_colour(probe("fog { distance 5 color rgb z }" + ball), {clear, 0, 1 - clear}));
  EXPECT_TRUE(is_colour(probe("fog { distance 5 color rgbt <0, 0, 1, 0.25> }" + ball), {0.25F, 0, 0.75F}));
  // Two altitudes above its offset, ground fog has a fifth of its density.
  EXPECT_NEAR(probe("fog { fog_type 2 fog_offset -2 fog_alt 1 distance 1 color rgb z }" + ball).x, clear, 1e-4);
  EXPECT_TRUE(is_colour(probe("fog { distance 5 color rgb z } sphere { 0, 50 }" + ball), {1, 0, 0}));
}

TEST_P(Bounces, AlphaIsWhatDoesNotPass) {
  const auto alpha = [](const std::string& text) {
    return render(probing_camera + text, {.width = 1, .height = 1, .alpha = true}).at(0, 0).alpha;
  };
  EXPECT_NEAR(alpha(""), 0, 1e-5);
  EXPECT_NEAR(alpha("sphere { 0, 1 pigment { rgbt <0, 0, 0, 0.5> } }"), 0.75, 1e-5);
  EXPECT_NEAR(alpha("sphere { 0, 1 finish { reflection 1 } }"), 1, 1e-5);
}

TEST_P(Bounces, FlagsHideAnObjectFromOneKindOfRay) {
  const std::string mirror = "plane { z, 5 finish { diffuse 0 reflection 0.5 } }\n";
  const std::string ball = "sphere { 0, 1 pigment { rgb 1 } finish { emission 1 } ";
  EXPECT_NEAR(probe(mirror + ball + "no_image }").x, 0.5, 1e-5);
  EXPECT_NEAR(probe(mirror + ball + "no_reflection }").x, 1, 1e-5);
  EXPECT_NEAR(probe(mirror + ball + "no_image no_reflection }").x, 0, 1e-5);
}

}  // namespace
}  // namespace wfrt
