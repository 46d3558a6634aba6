// The options that move the camera.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "api/engine/director.h"
#include "io/flatten/scene_space.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

Camera camera_after(const Scene& scene, const SceneChanges& changes, int width = 800) {
  return Director(scene).direct(changes, {.width = width}).settings->camera;
}

// Where a point of the file lies in the picture, from -1 to 1 to the right and upwards.
Vec2f place_of(Vec3d point, const Scene& scene, const Camera& camera) {
  const Vec3f way = narrow(to_scene_space(point, scene.settings) - camera.location);
  const float depth = camera.projection == Projection::orthographic
                          ? 1
                          : dot(way, camera.direction) / dot(camera.direction, camera.direction);
  const auto along = [&](Vec3f side) { return 2 * dot(way, side) / dot(side, side) / depth; };
  return {along(camera.right), along(camera.up)};
}

float reach_of(const std::vector<Vec3d>& points, const Scene& scene, const Camera& camera) {
  float reach = 0;
  for (const Vec3d point : points) {
    const Vec2f place = place_of(point, scene, camera);
    reach = max(reach, max(std::abs(place.x), std::abs(place.y)));
  }
  return reach;
}

auto is_at(Vec3d point) {
  return testing::Truly([point](Vec3d found) { return length(found - point) < 1e-4; });
}

const std::string lone_ball = "sphere { <1, 2, 3>, 1 }\n";
const std::string triangle = "triangle { <40, 0, 0>, <70, 0, 4>, <40, 9, -3> }\n";
const std::vector<Vec3d> corners{{40, 0, 0}, {70, 0, 4}, {40, 9, -3}};

TEST(Orbit, MovesTheCameraRightAndUpInEitherHandedness) {
  for (const double hand : {1, -1}) {
    const Scene scene = scene_from(lone_ball + "camera { location <1, 2, -7> right x * " + std::to_string(hand) +
                                   " look_at <1, 2, 3> }");
    const Vec3d right = widen(scene.settings.camera.right);
    EXPECT_THAT(camera_after(scene, {.view = {.azimuth = 90}}).location, (is_at(Vec3d{1, 2, 3} + right * 10)));
    EXPECT_THAT(camera_after(scene, {.view = {.elevation = 30}}).location, (is_at(Vec3d{1, 7, 3 - 8.660254})));
  }
}

TEST(Orbit, KeepsToTheSkyOrElseToALevelAxis) {
  const Scene steep = scene_from("sphere { 0, 1 } camera { location <0, 9, -2> look_at 0 }");
  EXPECT_THAT(camera_after(steep, {.view = {.azimuth = 180}}).location, (is_at(Vec3d{0, 9, 2})));
  const Scene z_up = scene_from("sphere { 0, 1 } camera { location <0, -8, 6> sky <0, 0.6, 0.8> look_at 0 }");
  EXPECT_THAT(camera_after(z_up, {.view = {.azimuth = 180}}).location, (is_at(Vec3d{0, 8, 6})));
}

TEST(Orbit, IgnoresGroundsAndSkyDomes) {
  const Scene scene = scene_from(lone_ball +
                                 "camera { location <1, 2, -7> } plane { y, 0 } sphere { 50 * y, 900 }"
                                 "box { <-500, -1, -500>, <500, 0, 500> }");
  EXPECT_THAT(camera_after(scene, {.view = {.azimuth = 180}}).location, (is_at(Vec3d{1, 2, 13})));
}

TEST(Turntable, TurnsTheLightsWhichAnOrbitLeaves) {
  const Scene scene = scene_from("sphere { 0, 1 } camera { location -5 * z } light_source { <0, 3, -4> 1 }");
  Director director(scene);
  EXPECT_THAT((*director.direct({.view = {.azimuth = 90}}, {}).lights)[0].position, (is_at(Vec3d{0, 3, -4})));
  EXPECT_THAT((*director.direct({.view = {.turn = 90}}, {}).lights)[0].position, (is_at(Vec3d{4, 3, 0})));
}

TEST(Fit, FillsThePictureWithSquarePixelsFromAnySide) {
  for (const std::string projection : {"perspective", "orthographic"}) {
    const Scene scene =
        scene_from(fmt::format("{} camera {{ {} location -100 * z right x up y }}", triangle, projection));
    for (const int width : {300, 1500}) {
      const Camera camera = camera_after(scene, {.view = {.azimuth = 200, .elevation = 40, .fit = true}}, width);
      EXPECT_NEAR(reach_of(corners, scene, camera), 0.88, 1e-3) << projection;
      EXPECT_NEAR(length(camera.right) / length(camera.up), width / 600.0, 1e-5);
    }
  }
}

TEST(Fit, HoldsForAWholeTurn) {
  const Scene scene = scene_from(triangle + "camera { location <55, 30, -100> look_at <55, 0, 0> }");
  float most = 0;
  for (int turn = 0; turn < 360; turn += 5)
    most = max(most, reach_of(corners, scene, camera_after(scene, {.view = {.fit = true, .turn = turn}})));
  EXPECT_NEAR(most, 0.88, 0.01);
}

TEST(Fit, FindsTheOutermostOfVeryManyObjects) {
  const Scene scene = scene_from(
      "#for (i, 0, 30000) sphere { <sin(i), cos(i * 1.7), sin(i * 2.3)>, 0.01 } #end sphere { 9 * x, 1e-3 }"
      "sphere { -9 * x, 1e-3 } camera { location -40 * z }");
  EXPECT_NEAR(reach_of({{9, 0, 0}}, scene, camera_after(scene, {.view = {.fit = true}})), 0.88, 1e-3);
}

TEST(ZoomAndPan, MagnifyAndShiftThePicture) {
  for (const std::string projection : {"perspective", "orthographic"}) {
    const Scene scene = scene_from("sphere { 0, 1 } camera { " + projection + " location -10 * z right x up y }");
    const Vec2f own = place_of({1, 0, 0}, scene, scene.settings.camera);
    EXPECT_NEAR(place_of({1, 0, 0}, scene, camera_after(scene, {.view = {.zoom = 3}})).x, 3 * own.x, 1e-5);
    const Vec2f centre = place_of({}, scene, camera_after(scene, {.view = {.zoom = 3, .pan_x = 0.25, .pan_y = -0.1}}));
    EXPECT_NEAR(centre.x, 0.5, 1e-5);
    EXPECT_NEAR(centre.y, -0.2, 1e-5);
  }
}

TEST(Focus, IsFoundOnWhatTheMiddleOfThePictureShows) {
  const Scene scene = scene_from("box { <-2, -2, 7>, <2, 2, 9> } box { <-9, -9, 20>, <9, 9, 21> } camera {}");
  Director director(scene);
  const RenderOptions options = director.direct({.auto_focus = true}, {});
  EXPECT_NEAR(options.settings->camera.focus_distance, 7, 1e-4);
  EXPECT_TRUE(options.settings->camera.blurred());
  EXPECT_NEAR(director.distance_at(options, 0.5, 0.1).value_or(0), 20, 1e-4);
  EXPECT_FALSE(director.distance_at(options, 0.01, 0.5));
  EXPECT_FALSE(camera_after(scene, {.aperture = 0, .auto_focus = true}).blurred());
}

Scene model(const std::string& obj) {
  const ScratchFolder folder;
  ReadContext context;
  return std::move(read_scene(folder.write("a.obj", obj), context).at(0).scene);
}

TEST(Studio, AModelFillsThePictureAndNeverLeavesIt) {
  const Scene scene = model("v 500 0 0\nv 530 0 0\nv 500 9 0\nv 500 0 -4\nf 1 2 3\nf 1 3 4");
  const std::vector<Vec3d> vertices{{500, 0, 0}, {530, 0, 0}, {500, 9, 0}, {500, 0, -4}};
  for (const int width : {300, 600, 1500}) {
    const Camera camera = camera_after(scene, {}, width);
    EXPECT_NEAR(length(camera.right) / length(camera.up), width / 600.0, 1e-5);
    EXPECT_GT(dot(cross(camera.up, camera.right), camera.direction), 0) << "right-handed space must not be mirrored";
    EXPECT_THAT(reach_of(vertices, scene, camera), AllOf(Gt(0.8), Lt(0.95)));
    for (int azimuth = 0; azimuth < 360; azimuth += 30)
      EXPECT_LT(reach_of(vertices, scene, camera_after(scene, {.view = {.azimuth = 1.0 * azimuth}}, width)), 1);
  }
}

TEST(Studio, LengthsAreThoseOfTheFileInAnyUnit) {
  for (const double unit : {1e-9, 1.0, 1e12}) {
    const Scene scene = model(fmt::format("v -{0} -{0} 0\nv {0} -{0} 0\nv 0 {0} 0\nf 1 2 3", unit));
    const auto length = static_cast<float>(unit);
    Director director(scene);
    const RenderOptions options = director.direct(
        {.aperture = 8 * length, .auto_focus = true, .camera = Camera{.location = {0, 0, -3 * unit}}}, {});
    const Camera camera = to_file_space(options.settings->camera, scene.settings);
    EXPECT_NEAR(director.distance_at(options, 0.5, 0.5).value_or(0) / unit, 3, 1e-4);
    EXPECT_NEAR(camera.focus_distance / unit, 3, 1e-4);
    EXPECT_NEAR(camera.lens_radius / unit, 2, 1e-4);
  }
}

TEST(Studio, AFlatModelIsNeverSeenEdgeOn) {
  const Camera camera = camera_after(model("v 0 0 0\nv 0.45 0 1\nv 0 1 0\nf 1 2 3"), {});
  EXPECT_GT(std::abs(dot(normalize(camera.direction), normalize(Vec3f{1, 0, -0.45F}))), 0.9);
}

}  // namespace
}  // namespace wfrt
