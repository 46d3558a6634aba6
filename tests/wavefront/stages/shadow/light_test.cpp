// Direct light and shadows. Most scenes are a wall at z = 0, lit from 60 degrees off its normal.
#include <cmath>

#include "tests/support/rendering.h"

namespace wfrt {
namespace {

class Lighting : public OnEveryBackend {
 protected:
  static std::string wall(const std::string& finish, const std::string& more = "") {
    return "plane { z, 0 pigment { rgb <1, 0.5, 0.25> } finish { " + finish + " } " + more + " }\n";
  }
  // Ten units from the origin.
  static std::string lamp(const std::string& more = "") {
    return "light_source { <5 * sqrt(3), 0, -5> rgb 1 " + more + " }\n";
  }
  // A clear or opaque ball on the way to the lamp.
  static std::string blocker(int distance, const std::string& pigment, const std::string& more = "") {
    return "sphere { <sqrt(3), 0, -1> / 2 * " + std::to_string(distance) + ", 0.5 pigment { " + pigment + " } " + more +
           " }\n";
  }
  static constexpr Rgb paint{1, 0.5F, 0.25F};
};
INSTANTIATE_TEST_SUITE_P(Backends, Lighting, testing::ValuesIn(test_backends()), backend_label);

TEST_P(Lighting, AmbientAndEmissionNeedNoLight) {
  EXPECT_TRUE(
      is_colour(probe("global_settings { ambient_light 0.5 }" + wall("ambient 0.4 emission 0.1")), paint * 0.3F));
}

TEST_P(Lighting, DiffuseFollowsTheCosine) {
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 0.8")), paint * 0.4F));
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 0.8 brilliance 3")), paint * 0.1F));
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse albedo 0.8 brilliance 3")), paint * 0.2F));
  EXPECT_TRUE(is_colour(probe(lamp() + lamp() + wall("diffuse 0.8")), paint * 0.8F));
}

TEST_P(Lighting, HighlightsAreWhiteUnlessMetallic) {
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 0 phong 0.8 phong_size 2")), Rgb::all(0.2F)));
  // The half vector is 30 degrees off the normal, and cos(30)^4 = 9/16.
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 0 specular 1 roughness 0.25")), Rgb::all(0.5625F)));
  const float whiteness = 0.014567225F / square(2.0F / 3 - 1.12F) - 0.011612903F;
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 0 phong 0.8 phong_size 2 metallic")),
                        mix(paint, white(), whiteness) * 0.2F));
  EXPECT_TRUE(is_colour(probe(lamp("shadowless") + wall("diffuse 0 phong 0.8 phong_size 2")), {}));
}

TEST_P(Lighting, LightFromBehindNeedsASecondDiffuseOrDoubleIlluminate) {
  const std::string behind = "light_source { <5 * sqrt(3), 0, 5> rgb 1 }\n";
  EXPECT_TRUE(is_colour(probe(behind + wall("diffuse 0.8")), {}));
  EXPECT_TRUE(is_colour(probe(behind + wall("diffuse 0.8, 0.2")), paint * 0.1F));
  EXPECT_TRUE(is_colour(probe(behind + wall("diffuse 0.8", "double_illuminate")), paint * 0.4F));
}

TEST_P(Lighting, LightsFadeAndHaveBeams) {
  EXPECT_TRUE(is_colour(probe(lamp("fade_distance 5 fade_power 2") + wall("diffuse 1")), paint * 0.2F));
  // The spot points along z, so the origin is 60 degrees off its axis.
  const std::string spot = "spotlight point_at <5 * sqrt(3), 0, 0> ";
  EXPECT_TRUE(is_colour(probe(lamp(spot + "radius 70 falloff 80 tightness 2") + wall("diffuse 1")), paint * 0.125F));
  EXPECT_TRUE(is_colour(probe(lamp(spot + "radius 0 falloff 90") + wall("diffuse 1")), paint * 0.25F));
  EXPECT_TRUE(is_colour(probe(lamp(spot + "radius 30 falloff 59") + wall("diffuse 1")), {}));
  EXPECT_TRUE(is_colour(probe(lamp("parallel point_at <5 * sqrt(3), 0, 0>") + wall("diffuse 1")), paint));
  EXPECT_TRUE(is_colour(
      probe("light_source { <1, 0, -5> rgb 1 cylinder point_at x radius 0 falloff 4 tightness 1 }" + wall("diffuse 1")),
      paint * 0.75F));
}

TEST_P(Lighting, ALightGroupKeepsItsLightsToItself) {
  EXPECT_TRUE(is_colour(probe("light_group { " + lamp() + " sphere { 9, 1 } }" + wall("diffuse 1")), {}));
  EXPECT_TRUE(is_colour(probe(lamp() + "light_group { " + lamp() + wall("diffuse 1") + "}"), paint * 0.5F));
  EXPECT_TRUE(is_colour(probe(lamp() + "light_group { " + lamp() + wall("diffuse 1") + " global_lights on }"), paint));
}

TEST_P(Lighting, EachShadowRuleTreatsClearBlockersItsOwnWay) {
  Scene scene = scene_from(probing_camera + lamp() + wall("diffuse 2") + blocker(3, "rgbf <1, 0.5, 1, 0.8>") +
                           blocker(6, "rgbt <0, 0, 0, 0.5>"));
  EXPECT_TRUE(is_colour(probe(scene), paint * Rgb{0.64F, 0.16F, 0.64F} * 0.25F));
  scene.settings.shadows = ShadowRule::darkest;
  EXPECT_TRUE(is_colour(probe(scene), paint * 0.5F));
  scene.settings.shadows = ShadowRule::opaque;
  EXPECT_TRUE(is_colour(probe(scene), {}));
}

TEST_P(Lighting, AnOpaqueBlockerAlwaysWins) {
  Scene scene = scene_from(probing_camera + lamp() + wall("diffuse 2") + blocker(3, "rgbt 0.9") + blocker(6, "rgb 1"));
  scene.settings.shadows = ShadowRule::darkest;
  EXPECT_TRUE(is_colour(probe(scene), {}));
}

TEST_P(Lighting, SomeObjectsCastNoShadow) {
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 2") + blocker(3, "rgb 1", "no_shadow")), paint));
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 2") + blocker(12, "rgb 1")), paint));
  EXPECT_TRUE(is_colour(probe(lamp() + wall("diffuse 2") + blocker(3, "rgb 1", "no_image")), {}));
}

TEST_P(Lighting, AProjectedLightPassesOnlyThroughItsObject) {
  EXPECT_TRUE(is_colour(
      probe(lamp("projected_through { " + blocker(3, "rgb 1") + " }") + wall("diffuse 2") + blocker(6, "rgb 1")),
      paint));
  EXPECT_TRUE(is_colour(probe(lamp("projected_through { sphere { <3, 3, -3>, 1 } }") + wall("diffuse 2")), {}));
}

// A light 4 wide, 20 above a floor, and an edge half way up: the penumbra spans x from -2 to 2.
class Penumbra : public OnEveryBackend {
 protected:
  // One row, from x = -4 to 4 in 32 pixels.
  static Scene scene(const std::string& area) {
    return scene_from(
        "camera { orthographic location -z direction z right 8 * x up 0.25 * y }\n"
        "light_source { -20 * z rgb 1 " +
        area +
        " }\n"
        "plane { z, 0 pigment { rgb 1 } finish { diffuse 1 brilliance 0 } }\n"
        "box { <-50, -50, -10>, <0, 50, -9.9999> }");
  }
  static Rendering row(const Scene& scene) { return render(scene, {.width = 32, .height = 1}); }
  static float ramp(int pixel) { return clamp((static_cast<float>(pixel) + 0.5F - 8) / 16, 0.0F, 1.0F); }
};
INSTANTIATE_TEST_SUITE_P(Backends, Penumbra, testing::ValuesIn(test_backends()), backend_label);

TEST_P(Penumbra, IsAsWideAsTheLight) {
  for (const char* options : {"", "jitter", "adaptive 1", "area_illumination"}) {
    const Rendering picture = row(scene(std::string("area_light 4 * x, 4 * y, 33, 9 ") + options));
    for (int x = 0; x < 32; ++x) EXPECT_NEAR(picture.red(x), ramp(x), 0.02) << options << " at " << x;
  }
}

TEST_P(Penumbra, OfADiscFollowsTheAreaOfItsSegments) {
  const Rendering picture = row(scene("area_light 4 * x, 4 * y, 33, 33 circular orient"));
  for (int x = 8; x < 24; ++x) {
    const double chord = 2 * ramp(x) - 1;
    EXPECT_NEAR(picture.red(x), 0.5 + (std::asin(chord) + chord * std::sqrt(1 - chord * chord)) / pi, 0.03) << x;
  }
}

TEST_P(Penumbra, OfThreePointsHasUnequalSteps) {
  const Rendering picture = row(scene("area_light 4 * x, y, 3, 1"));
  EXPECT_NEAR(picture.red(7), 0, 1e-4);
  EXPECT_NEAR(picture.red(12), 0.25, 1e-4);
  EXPECT_NEAR(picture.red(20), 0.75, 1e-4);
  EXPECT_NEAR(picture.red(24), 1, 1e-4);
}

TEST_P(Penumbra, OfACubeOfLightsIsHalfDarkUnderTheEdge) {
  Scene cube = scene("");
  cube.lights[0].area = {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}, 4, 4, 4};
  const Rendering picture = row(cube);
  // The lowest lights are 8 above the edge and reach to 2 * 10 / 8 = 2.5; the highest, 12 above, to 1.67.
  EXPECT_NEAR(picture.red(5), 0, 1e-4);
  EXPECT_NEAR(picture.red(6), 4.0 / 64, 1e-4);
  EXPECT_NEAR(picture.red(16), 0.5, 1e-4);
  EXPECT_NEAR(picture.red(26), 1, 1e-4);
}

TEST_P(Penumbra, AloneSubdividesAnAdaptiveLight) {
  EXPECT_EQ(row(scene("area_light 4 * x, 4 * y, 9, 9")).stats.rays.shadow, 32 * 81);
  // 16 pixels see four like corners. For the 16 in the penumbra the edge splits one column of cells at each level: 9
  // points at the first, 3 x 5 - 6 new ones at the second, and 3 x 9 - 10 at the third.
  EXPECT_EQ(row(scene("area_light 4 * x, 4 * y, 9, 9 adaptive 0")).stats.rays.shadow, 16 * 4 + 16 * (9 + 9 + 17));
}

TEST_P(Lighting, TheCourseDialectTintsHighlightAndReflection) {
  const Scene scene = scene_from(
      "camera { location <0, 0, -10> up <0, 1, 0> right <1, 0, 0> look_at <0, 0, 0> }\n"
      "light_source { <8.660254, 0, -5> color rgb <1, 1, 1> }\n"
      "plane { <0, 0, -1>, 0 pigment { color rgb <1, 0.5, 0.25> }\n"
      "  finish { ambient 0.1 diffuse 0.4 specular 0.8 roughness 0.57735027 reflection 0.25 } }\n"
      "plane { <0, 0, 1>, -11 pigment { color rgb <1, 1, 1> } finish { ambient 1 diffuse 0 } }",
      Dialect::cpe473);
  // The exponent is 2 / roughness^2 - 2 = 4.
  EXPECT_TRUE(is_colour(probe(scene), paint * (0.75F * (0.1F + 0.2F + 0.8F * 0.5625F) + 0.25F), 5e-4F));
}

}  // namespace
}  // namespace wfrt
