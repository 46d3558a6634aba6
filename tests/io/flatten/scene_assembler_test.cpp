// Which records objects become, and what they share.
#include <gmock/gmock.h>

#include "tests/support/flattened.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

using testing::HasSubstr;

// A square of 800 triangles in the plane z = 0, from -1/2 to 1/2.
const std::string sheet = R"(
  #declare Sheet = mesh {
    #for (I, 0, 19) #for (J, 0, 19)
      #local P = <I, J, 0> / 20 - <0.5, 0.5, 0>;
      triangle { P, P + x / 20, P + y / 20 } triangle { P + x / 20, P + (x + y) / 20, P + y / 20 }
    #end #end
  }
)";

TEST(Builder, UndistortedShapesBecomeFastRecords) {
  const Scene scene = flattened(R"(
    camera { location -10 * z }
    union { sphere { x, 1 } scale 2 rotate 90 * z }
    cylinder { 0, y, 0.5 scale <2, 7, 2> translate 9 * x }
    plane { y, 1 scale 3 rotate -90 * z })");
  ASSERT_TRUE(scene.geometry.solids.empty());
  EXPECT_TRUE(is_about(scene.geometry.spheres.at(0).centre, {0, 2, 0}));
  EXPECT_FLOAT_EQ(scene.geometry.spheres[0].radius, 2);
  EXPECT_TRUE(is_about(scene.geometry.cylinders.at(0).centre, {9, 3.5, 0}));
  EXPECT_FLOAT_EQ(scene.geometry.cylinders[0].radius, 1);
  EXPECT_TRUE(is_about(scene.geometry.planes.at(0).normal, {1, 0, 0}));
  EXPECT_NEAR(scene.geometry.planes[0].distance, 3, 1e-12);
}

TEST(Builder, OtherShapesBecomeSolids) {
  for (const char* object : {"sphere { 0, 1 scale <1, 2, 1> }", "cylinder { 0, y, 1 scale <1, 1, 2> }",
                             "cylinder { 0, y, 1 matrix <1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0> }",
                             "sphere { 0, 1 uv_mapping pigment { checker } }", "sphere { -1e4 * y, 1e4 - 1 }",
                             "cylinder { -1e5 * x, 1e5 * x, 0.1 }"}) {
    const Scene scene = flattened(std::string("camera { location -10 * z }") + object);
    EXPECT_EQ(scene.geometry.groups[0].solids.count, 1U) << object;
    EXPECT_TRUE(scene.geometry.spheres.empty() && scene.geometry.cylinders.empty()) << object;
  }
}

TEST(Builder, TheOriginMovesOnlyForADistantScene) {
  EXPECT_EQ(flattened("camera { location <3, 4, -20> } sphere { 0, 1 }").settings.origin, Vec3d{});
  const Scene scene = flattened(R"(
    #declare Far = <1e7, -2e7, 3e7>;
    sphere { Far + 0.25, 1 } light_source { Far + 5 * y, 1 } box { Far, Far + 1 pigment { checker } }
    camera { location Far - 10 * z })");
  const Vec3d far = Vec3d{1e7, -2e7, 3e7} - scene.settings.origin;
  EXPECT_LT(length(far), 200);
  EXPECT_EQ(widen(scene.geometry.spheres.at(0).centre), far + Vec3d::all(0.25));
  EXPECT_TRUE(is_about(scene.lights.at(0).position, far + Vec3d{0, 5, 0}, 0));
  EXPECT_TRUE(is_about(scene.settings.camera.location, far - Vec3d{0, 0, 10}, 0));
  EXPECT_TRUE(is_about(scene.frames.at(0).point(far), {1e7, -2e7, 3e7}, 0));
}

TEST(Builder, TheFirstOfExactDuplicatesStays) {
  const Scene scene = flattened(R"(
    union { sphere { 0, 1 } pigment { rgb x } } sphere { 0, 1 pigment { rgb y } }
    triangle { 3 * x - y, 5 * x - y, 4 * x + y pigment { rgb z } } union { triangle { 4 * x + y, 5 * x - y, 3 * x - y } }
    sphere { 8 * x, 1 no_image } sphere { 8 * x, 1 pigment { rgb 1 } })");
  EXPECT_EQ(scene.geometry.spheres.size(), 3U);
  EXPECT_EQ(scene.geometry.triangles.size(), 1U);
  EXPECT_TRUE(is_about(colour_at(scene, 0), {1, 0, 0}));
  EXPECT_TRUE(is_about(colour_at(scene, 4), {0, 0, 1}));
  EXPECT_TRUE(is_about(colour_at(scene, 8), {1, 1, 1}));
}

TEST(Builder, MirroredFacesStillLookOutwards) {
  for (const char* object :
       {"triangle { 0, x, y scale <-1, 1, 1> }", "mesh { triangle { 0, x, y } scale <-1, 1, 1> }"}) {
    const Scene scene = flattened(object, Dialect::cpe473);
    const auto corner = [&](int i) { return scene.geometry.vertices[scene.geometry.triangles.at(0).vertices[i]]; };
    EXPECT_TRUE(is_about(cross(corner(1) - corner(0), corner(2) - corner(0)), {0, 0, 1})) << object;
  }
}

TEST(Builder, MeshNormalsKeepTheirProportions) {
  const Scene scene = flattened("mesh { smooth_triangle { 0, x, x, y, y, z } scale <1, 2, 4> }");
  const auto& normals = scene.geometry.normals;
  EXPECT_TRUE(is_about(normals.at(1) / normals[0].x, {0, 0.5, 0}));
  EXPECT_TRUE(is_about(normals.at(2) / normals[0].x, {0, 0, 0.25}));
}

TEST(Builder, OnlyLaterTransformsMoveATexture) {
  const Scene scene = flattened("union { sphere { 0, 1 scale 2 pigment { checker } translate x } translate y }");
  EXPECT_TRUE(is_about(scene.frames.at(material_at(scene, 1, 1).texture_frame).point({3, 3, 3}), {2, 2, 3}));
}

TEST(Builder, TranslucentObjectsHaveTheirOwnInteriors) {
  const Scene scene = flattened(R"(
    #declare Glass = material { texture { pigment { rgbt 1 } } interior { ior 1.5 } }
    sphere { 0, 1 material { Glass } } sphere { 3 * x, 1 material { Glass } }
    union { sphere { 6 * x, 1 } box { 9 * x - 1, 9 * x + 1 } material { Glass } }
    sphere { 12 * x, 1 pigment { rgb 1 } } sphere { 15 * x, 1 pigment { rgb 1 } }
    sphere { 18 * x, 1 pigment { rgbt 1 } } sphere { 21 * x, 1 pigment { rgbt 1 } })");
  EXPECT_NE(material_at(scene, 0).interior, material_at(scene, 3).interior);
  EXPECT_EQ(material_at(scene, 6).interior, material_at(scene, 9).interior);
  EXPECT_EQ(scene.interiors[material_at(scene, 9).interior].ior, 1.5F);
  EXPECT_EQ(&material_at(scene, 12), &material_at(scene, 15));
  EXPECT_NE(material_at(scene, 18).interior, material_at(scene, 21).interior);
}

TEST(Builder, ListsTheInteriorsThatHoldTheCamera) {
  const Scene scene = flattened(R"(
    #default { pigment { rgbt 1 } }
    sphere { 0, 5 interior { ior 1.1 } }
    difference { sphere { 0, 4 } sphere { 0, 3 } interior { ior 1.2 } }
    union { plane { y, 1 } sphere { 9, 1 } interior { ior 1.3 } }
    sphere { 9, 2 inverse interior { ior 1.4 } })");
  std::vector<float> iors;
  for (const Index interior : scene.camera_interiors) iors.push_back(scene.interiors[interior].ior);
  EXPECT_THAT(iors, testing::ElementsAre(1.1F, 1.3F, 1.4F));
}

TEST(Builder, RepeatedMeshesAreInstances) {
  const Scene scene = flattened(sheet + R"(
    #for (I, 0, 99) object { Sheet translate <2 * I, 0, I> pigment { rgbt <I, 0, 0, (I = 50)> } } #end)");
  EXPECT_EQ(scene.geometry.instances.size(), 100U);
  EXPECT_EQ(scene.geometry.triangles.size(), 1600U);  // an opaque group and a translucent one
  EXPECT_NEAR(depth_at(scene, 14.01, 0.02), 7, 1e-4);
  EXPECT_TRUE(is_about(colour_at(scene, 14.01, 0.02), {7, 0, 0}));
  EXPECT_EQ(material_at(scene, 14.01, 0.02).flags & translucent_material, 0U);
  EXPECT_NE(material_at(scene, 100.01, 0.02).flags & translucent_material, 0U);
}

TEST(Builder, InstancesAreMadeAtTheCheapestLevel) {
  const Scene scene = flattened(sheet + R"(
    #declare Row = union { #for (I, 0, 199) object { Sheet translate 2 * I * x } #end }
    object { Row } object { Row translate 2 * y })");
  EXPECT_EQ(scene.geometry.instances.size(), 400U);
  EXPECT_EQ(scene.geometry.triangles.size(), 800U);
}

TEST(Builder, InstancedCsgKeepsItsTreesAndTextures) {
  const Scene scene = flattened(R"(
    #declare Plate = difference {
      box { -1, 1 } #for (I, -10, 10) sphere { <I / 11, 0, -1>, 0.04 pigment { rgb z } } #end }
    #for (I, 0, 199) object { Plate translate 3 * I * x pigment { rgb x } } #end)");
  EXPECT_EQ(scene.geometry.instances.size(), 200U);
  EXPECT_NEAR(depth_at(scene, 30), -0.96, 1e-4);
  EXPECT_TRUE(is_about(colour_at(scene, 30), {0, 0, 1}));
  EXPECT_TRUE(is_about(colour_at(scene, 30, 0.5), {1, 0, 0}));
}

TEST(Builder, RepeatedGlassMeshesShareTrianglesButNotInteriors) {
  const Scene scene = flattened(sheet + R"(
    #for (I, 0, 99) object { Sheet translate 2 * I * x pigment { rgbt 1 } interior { ior 1.5 } } #end)");
  EXPECT_EQ(scene.geometry.triangles.size(), 800U);
  EXPECT_NE(material_at(scene, 2.01, 0.02).interior, material_at(scene, 4.01, 0.02).interior);
}

TEST(Builder, NestsDeeperThanTheStack) {
  const Scene scene = flattened(R"(
    #declare Chain = sphere { 0, 1 }
    #for (I, 1, 50000) #declare Chain = union { object { Chain } translate x / 1000 } #end
    #for (I, 1, 10000) #declare Chain = difference { object { Chain } sphere { <I, 9, 0>, 1 } } #end
    object { Chain })");
  EXPECT_NEAR(depth_at(scene, 50), -1, 1e-4);
}

TEST(Builder, RefusesASceneThatCannotFit) {
  for (const std::string kind : {"union", "merge"}) {
    EXPECT_THAT(failure_of([&] {
                  flattened("#declare A = sphere { 0, 1 }\n#for (I, 1, 2000) #declare A = " + kind +
                            " { object { A } object { A translate x } } #end\nobject { A }");
                }),
                testing::AllOf(HasSubstr("test.pov:3:"), HasSubstr("too many objects")));
  }
  EXPECT_THAT(failure_of([] { flattened("triangle { 0, x * 1e15, y scale 1e15 scale 1e15 }"); }),
              HasSubstr("too large"));
}

}  // namespace
}  // namespace wfrt
