// What POV-Ray lets pass, and what it then shows.
#include <gmock/gmock.h>

#include "tests/support/flattened.h"
#include "tests/support/painted.h"
#include "tests/support/scene_output.h"

namespace wfrt {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Leniency, AnAngleOfZeroIsNone) {
  EXPECT_TRUE(is_about(flattened("camera { angle 0 direction 1.6 * z }").settings.camera.direction, {0, 0, 1.6}));
  const Scene flat = flattened("camera { orthographic location -5 * z up 2 * y angle 0 look_at 0 }");
  EXPECT_TRUE(is_about(flat.settings.camera.up, {0, 10, 0}));
}

TEST(Leniency, ADefaultCameraIsWhereLaterOnesStart) {
  const std::string start = "#default { camera { up 3 * y } pigment { rgb 1 } } ";
  EXPECT_TRUE(is_about(flattened(start + "camera { location x }").settings.camera.up, {0, 3, 0}));
  EXPECT_TRUE(is_about(flattened(start).settings.camera.up, {0, 1, 0}));
}

TEST(Leniency, AnElementCanBeUndefinedAndAVectorCutShort) {
  EXPECT_EQ(output_of("#declare A = array[2] { 1, 2 } #undef A[1] F(defined(A[1])) F(A[0]) #declare A[1] = 5; F(A[1])"),
            "0 1 5 ");
  EXPECT_EQ(output_of("#debug vstr(2, <1, 2, 3>, \",\", 0, 0)"), "1,2");
}

TEST(Leniency, DegenerateShapesAreLeftOutWithAWarning) {
  for (const std::string shape :
       {"polygon { 4, -x - y, x - y, <1, 1, 1e-8>, y - x }", "disc { 0, 0, 1 }", "torus { 0.1, -1 }",
        "prism { cubic_spline -1, 1, 6, -v, u, v, -u, -v, 2 * u }",
        "prism { bezier_spline -1, 1, 8, u, <1, 2>, <-1, 1>, -u, -0.9 * u, -u, <1, -2>, u }",
        "height_field { function 1, 5 { 0.5 } translate -0.5 }", "sphere_sweep { linear_spline 2, -x, -1, x, -1 }",
        "blob { threshold -0.3 sphere { 0, 2, -1 } }"}) {
    EXPECT_THAT(output_of(shape), AllOf(HasSubstr("scene.pov:2:"), HasSubstr("warning"))) << shape;
    EXPECT_NEAR(depth_at(flattened(shape + " sphere { 9 * z, 1 }"), 0), 8, 1e-5) << shape;
  }
  EXPECT_NEAR(depth_at(flattened("blob { threshold -0.25 sphere { 0, 2, -1 } translate z }"), 0), 1 - std::sqrt(2),
              1e-5);
  EXPECT_THAT(output_of("#declare T = torus { 1, -0.5 } F(inside(T, x)) F(inside(T, 0))"), testing::EndsWith("1 0 "));
}

TEST(Leniency, APrismIgnoresAPointAfterItsLastLoop) {
  const std::string prism = "prism { quadratic_spline -1, 1, 7, -v, u, v, -u, -v, u, <5, 5> }";
  EXPECT_THAT(output_of(prism), HasSubstr("warning"));
  EXPECT_NEAR(depth_at(flattened(prism), 1e-7), -1, 1e-4);
}

TEST(Leniency, ValuesOutOfRangeAreReplacedWithAWarning) {
  for (const char* text :
       {"isosurface { function { x } accuracy 0 max_gradient -1 }", "global_settings { number_of_waves 0 }",
        "box { 0, 1 pigment { mandel 9 exponent 1 } }", "box { 0, 1 pigment { pavement form 4 } }",
        "box { 0, 1 pigment { bozo warp { black_hole 0, 1 type 1 } } }", "box { 0, 1 rgb 1 }",
        "rainbow { direction z }", "fog { fog_type 2 distance 1 }",
        "mesh2 { vertex_vectors { 1, 0 } vertex_vectors { 3, 0, x, y } face_indices { 1, <0, 1, 2> } }"}) {
    EXPECT_THAT(output_of(text), AllOf(HasSubstr("scene.pov:2:"), HasSubstr("warning"))) << text;
  }
  EXPECT_THAT(error_of("mesh2 { vertex_vectors { 3, 0, x, y } face_indices { 1, <0, 1, 2> } vertex_vectors { 1, 0 } }"),
              HasSubstr("must come before"));
}

TEST(Leniency, AnIndexOfRefractionOfZeroIsOne) {
  const Scene scene = flattened("sphere { 0, 1 pigment { rgbf 1 } interior { ior 0 } }");
  EXPECT_EQ(scene.interiors.at(material_at(scene, 0).interior).ior, 1);
}

TEST(Leniency, TheHeightsOfAFunctionWrapAround) {
  const auto height = [](const std::string& value) {
    return value_of("trace(H, <0.4, 9, 0.3>, -y).y", "#declare H = height_field { function 2, 2 { " + value + " } }");
  };
  EXPECT_NEAR(height("1.25"), 0.25, 1e-4);
  EXPECT_NEAR(height("-0.25"), 0.75, 1e-4);
  EXPECT_NEAR(height("1"), 1, 1e-4);
}

TEST(Extents, AreAsLooseAsInPovRay) {
  const auto highest = [](const std::string& object) { return value_of("max_extent(O).x", "#declare O = " + object); };
  EXPECT_NEAR(highest("cylinder { -y, y, 1 rotate 45 * y }"), std::sqrt(2), 1e-9);
  EXPECT_NEAR(highest("union { cone { 0, 0, y, 1 rotate 45 * z } sphere { -9, 1 } }"), std::sqrt(0.5), 1e-9);
  EXPECT_NEAR(highest("sphere { 0, 1 rotate 45 * y }"), 1, 1e-9);
  EXPECT_NEAR(highest("sphere { 0, 1 scale <1, 2, 1> rotate 45 * y }"), std::sqrt(2), 1e-9);
  EXPECT_NEAR(highest("sphere { 0, 1 clipped_by { plane { x, 0 } } }"), 1, 1e-9);
  EXPECT_NEAR(highest("text { internal 1 \"Ag. \" 1, 0 }"), 1.5, 5e-3);
}

TEST(OldVersions, ASignStartsTheNextItemBeforeVersion15) {
  EXPECT_EQ(output_of("#version 1.0 #declare A = <1 -1 (2 - 5)>; #version 3.7; V(A)"), "1.0,-1.0,-3.0,0.0,0.0 ");
  EXPECT_EQ(output_of("#version 1.5 #declare A = <1 -1 3>; #version 3.7; V(A)"), "0.0,3.0,0.0,0.0,0.0 ");
  EXPECT_NEAR(depth_at(flattened("#version 1.0 plane { <0 0 1> -2 }"), 0), -2, 1e-5);
}

TEST(OldVersions, ItemsStandStraightInATextureBeforeVersion3) {
  const Painted plain("texture { color red 1 green 0.5 diffuse 0.3 0.25 metallic phong 1 }", "#version 2.0;");
  EXPECT_TRUE(near(plain.texture().colour.colour, {1, 0.5F, 0}));
  EXPECT_FLOAT_EQ(plain.finish().diffuse, 0.3F);
  EXPECT_EQ(plain.finish().crand, 0.25F);
  EXPECT_EQ(plain.finish().metallic, 1);
  EXPECT_EQ(plain.finish().phong, 1);

  const Painted old("texture { ripples 1 turbulence 0.5 bozo frequency 3 color_map { [0 1 rgb x rgb y] } scale 0.3 }",
                    "#version 1.0;");
  const Painted now(
      "texture { pigment { bozo turbulence 0.5 color_map { [0 rgb x] [1 rgb y] } } "
      "normal { ripples 1 frequency 3 } scale 0.3 }",
      "#version 3.1;");
  for (const Vec3d point : {Vec3d{0.1, 0.2, 0}, Vec3d{-3, 7.4, 0}}) {
    EXPECT_TRUE(near(old.colour(point).colour, now.colour(point).colour));
    EXPECT_TRUE(near(old.layers(point)[0].normal, now.layers(point)[0].normal));
  }
  EXPECT_THAT(error_of("#version 3.0; box { 0, 1 texture { phong 1 } }"), HasSubstr("found 'phong'"));
}

TEST(NewerVersions, AreNamed) {
  for (const char* text : {"#version 3.8;", "lemon { 0, 1, y, 1, 2 }", "#declare D = dictionary { .a: 1 }", "F(tau)",
                           "#declare A = array { 1, 2 }", "#declare (A, B) = (1, 2);", "#macro M(optional A) #end",
                           "box { 0, 1 finish { fresnel } }", "box { 0, 1 pigment { user_defined {} } }"}) {
    EXPECT_THAT(error_of(text), AllOf(HasSubstr("scene.pov:2:"), HasSubstr("needs POV-Ray 3.8"))) << text;
  }
  EXPECT_EQ(output_of("#declare tau = 6; F(tau)"), "6 ");
}

}  // namespace
}  // namespace wfrt
