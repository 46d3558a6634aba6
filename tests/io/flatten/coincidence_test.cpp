// Which of two surfaces in one place shows.
#include "tests/support/flattened.h"

namespace wfrt {
namespace {

const std::string red = " pigment { rgb x } ", green = " pigment { rgb y } ", blue = " pigment { rgb z } ";

TEST(Coincidence, AMeshLosesTheFacesThatEarlierOnesHide) {
  const Scene scene = flattened("mesh { triangle { -x - y, x - y, y }" + red + "}" + R"(
    mesh2 { vertex_vectors { 4, y, x - y, -x - y, 2 * x + y } uv_vectors { 4, 0, u, v, <7, 8> }
            face_indices { 2, <0, 1, 2>, <3, 1, 0> })" +
                                green + "} triangle { y, x - y, 2 * x + y" + blue + "}");
  const auto& geometry = scene.geometry;
  ASSERT_EQ(geometry.triangles.size(), 2U);
  EXPECT_TRUE(is_about(colour_at(scene, 0), {1, 0, 0}));
  EXPECT_TRUE(is_about(colour_at(scene, 1), {0, 1, 0}));
  const TriangleRun& run = geometry.triangle_runs[geometry.triangles[1].run];
  EXPECT_EQ(geometry.uvs.at(geometry.corners.at(run.uvs + 1 - run.first).x), (Vec2f{7, 8}));
}

TEST(Coincidence, OnlyTheFirstOfInstancesIsSeen) {
  const std::string sheet =
      "#declare M = mesh { #for (I, 0, 19999) triangle { I * x - y, (I + 1) * x - y, I * x + y } #end }";
  const Scene scene = flattened(sheet + "object { M" + red + "} object { M" + green + "} object { M translate z }");
  EXPECT_EQ(scene.geometry.instances.size(), 2U);
  EXPECT_TRUE(is_about(colour_at(scene, 0.1), {1, 0, 0}));

  const Scene shy =
      flattened(sheet + "object { M no_image" + red + "} object { M" + green + "} object { M" + blue + "}");
  EXPECT_EQ(shy.geometry.instances.size(), 2U);
  EXPECT_TRUE(is_about(colour_at(shy, 0.1), {0, 1, 0}));
}

// As POV-Ray shows them.
TEST(Coincidence, TheLastPartOfACsgObjectShowsAndEachLevelTurnsTheOrder) {
  const std::string pair = "box { <-1, -1, 0>, 1" + red + "} box { <-2, -2, 0>, 2" + green + "}",
                    ball = " sphere { 0, 9 }";
  const std::pair<std::string, Vec3d> cases[] = {
      {"intersection {" + pair + "}", {0, 1, 0}},
      {"intersection {" + pair + " plane { -z, 0" + blue + "} }", {0, 0, 1}},
      {"intersection { cylinder { 0, z, 1" + blue + "}" + pair + "}", {0, 0, 1}},
      {"intersection { intersection {" + pair + "}" + ball + "}", {1, 0, 0}},
      {"intersection { union {" + pair + "}" + ball + "}", {1, 0, 0}},
      {"union { intersection {" + pair + "} }", {0, 1, 0}},
      {"union {" + pair + " clipped_by {" + ball + "} }", {0, 1, 0}},
      {"union {" + pair + "}", {1, 0, 0}}};
  for (const auto& [text, colour] : cases) EXPECT_TRUE(is_about(colour_at(flattened(text), 0), colour)) << text;
}

}  // namespace
}  // namespace wfrt
