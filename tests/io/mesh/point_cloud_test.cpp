#include "io/mesh/point_cloud.h"

#include <gmock/gmock.h>

#include "tests/support/flattened.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

class PointCloudTest : public testing::Test {
 protected:
  Scene read(const std::string& name, const std::string& text) {
    context.diagnostics.print = [this](const std::string& line) { warnings += line; };
    return read_scene(folder.write(name, text), context).at(0).scene;
  }

  ScratchFolder folder;
  ReadContext context{.options = {.point_radius = 0.25}};
  std::string warnings;
};

TEST_F(PointCloudTest, APlyWithoutFacesGivesColouredSpheres) {
  const std::string header =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\n";
  for (const char* faces : {"", "element face 0\nproperty list uchar int vertex_indices\n"}) {
    const Scene scene = read("a.ply", header + faces + "end_header\n0 0 0 255 0 51\nnan 0 0 0 0 0\n2 1 3 0 255 0\n");
    EXPECT_EQ(scene.geometry.spheres.size(), 2);
    EXPECT_TRUE(is_about(colour_at(scene, 0), {1, 0, 0.2}));
    EXPECT_TRUE(is_about(colour_at(scene, 2, 1), {0, 1, 0}));
    EXPECT_FLOAT_EQ(depth_at(scene, 2, 1), 2.75F);
    EXPECT_THAT(warnings, testing::HasSubstr("not finite is skipped"));
  }
}

TEST_F(PointCloudTest, AnObjIsACloudOnlyIfItHasNoFace) {
  const std::string points = "v 0 0 0 255 0 51\r\nv 1 0 0\r\nv 0 1 0 0 0 0\r\n";
  const Scene cloud = read("a.obj", points + "p 1 2 3\r\n");
  EXPECT_TRUE(is_about(colour_at(cloud, 0), {1, 0, 0.2}));
  EXPECT_GT(min_component(colour_at(cloud, 1)), 0.5F);  // the studio's own
  const Scene mesh = read("b.obj", points + " F\t1 2 3");
  EXPECT_EQ(mesh.geometry.triangles.size(), 1);
  EXPECT_TRUE(mesh.geometry.spheres.empty());
}

TEST_F(PointCloudTest, SurveyCoordinatesKeepTheirDigits) {
  context.options.point_radius = 0.001;
  const Scene scene = read("a.obj", "v 5000000.01 0 0\nv 5000000.02 0 0\n");
  EXPECT_NEAR(scene.settings.in_file(widen(scene.geometry.spheres.at(1).centre)).x, 5000000.02, 1e-6);
}

TEST(PointSpacing, SpheresCloseAGridWhateverItsTwinsAndOutliers) {
  std::vector<Vec3d> points{{1e4, 0, 0}};
  for (int x = 0; x < 80; ++x) {
    for (int y = 0; y < 80; ++y) points.insert(points.end(), 2, {0.5 * x, 0.5 * y, 7});
  }
  EXPECT_GT(radius_from_spacing(points), 0.5 * std::sqrt(0.5));
  EXPECT_LT(radius_from_spacing(points), 0.6);
}

TEST(PointSpacing, AFewPointsStayApart) {
  EXPECT_DOUBLE_EQ(radius_from_spacing({{0, 0, 0}, {30, 40, 0}}), 1);
  EXPECT_GT(radius_from_spacing({{1, 2, 3}}), 0);
}

}  // namespace
}  // namespace wfrt
