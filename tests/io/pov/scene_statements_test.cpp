#include <gmock/gmock.h>

#include "core/texture/pigment.h"
#include "tests/support/flattened.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

using testing::HasSubstr;

std::string scene_error(const std::string& text) {
  return failure_of([&] { flattened(text); });
}

Camera camera_of(const std::string& text, Dialect dialect = Dialect::povray) {
  return flattened(text, dialect).settings.camera;
}

// The value of a vector expression after some declarations.
Vec3d vector_after(const std::string& text, const std::string& expression) {
  return flattened(text + " light_source { " + expression + ", 1 }").lights.at(0).position;
}

TEST(CameraStatement, OrderMattersOnlyBeforeVersion35) {
  const std::string camera = "camera { look_at 0 angle 90 location 5 * x right 2 * x }";
  const Camera now = camera_of("#version 3.7;" + camera);
  EXPECT_TRUE(is_about(now.direction, {-1, 0, 0}));
  EXPECT_TRUE(is_about(now.right, {0, 0, 2}));
  const Camera old = camera_of("#version 3.1; camera { look_at y + z angle 90 location 5 * x right 2 * x }");
  EXPECT_TRUE(is_about(old.direction, normalize(Vec3d{0, 1, 1}) * 0.665));
  EXPECT_TRUE(is_about(old.right, {2, 0, 0}));
}

TEST(CameraStatement, KeepsHandednessAndTransformsLast) {
  const Camera camera =
      camera_of("#declare C = camera { rotate 90 * y right -x location -5 * z look_at 0 } camera { C translate y }");
  EXPECT_TRUE(is_about(camera.location, {-5, 1, 0}));
  EXPECT_TRUE(is_about(camera.direction, {1, 0, 0}));
  EXPECT_TRUE(is_about(camera.right, {0, 0, 1}));
}

TEST(CameraStatement, OrthographicSize) {
  EXPECT_TRUE(is_about(camera_of("camera { orthographic location -5 * z look_at 0 }").up, {0, 5, 0}));
  EXPECT_TRUE(is_about(camera_of("camera { orthographic location -5 * z look_at 0 up 2 * y }").up, {0, 2, 0}));
  EXPECT_TRUE(
      is_about(camera_of("camera { orthographic location -5 * z look_at 0 right x angle 90 }").right, {10, 0, 0}));
}

TEST(CameraStatement, LensAndAngles) {
  const Camera camera =
      camera_of("camera { location -3 * z focal_point 4 * x aperture 2 blur_samples 4, 20 variance 0 }");
  EXPECT_EQ(camera.lens_radius, 0.5F);
  EXPECT_EQ(camera.focus_distance, 5);
  EXPECT_EQ(camera.blur_samples, 20);
  EXPECT_EQ(camera_of("camera { aperture 2 }").lens_radius, 0);
  EXPECT_EQ(camera_of("camera { spherical angle 100 }").vertical_angle, 50);
  EXPECT_EQ(camera_of("camera { cylinder 3 }").projection, Projection::cylinder_3);
}

TEST(Cpe473Dialect, UsesRightAndUpAsWritten) {
  const Settings settings =
      flattened("camera { location <0, 3, 4> up y right 1.5 * x look_at 0 }", Dialect::cpe473).settings;
  EXPECT_TRUE(is_about(settings.camera.direction, {0, -0.6, -0.8}));
  EXPECT_TRUE(is_about(settings.camera.up, {0, 1, 0}));
  EXPECT_TRUE(is_about(settings.camera.right, {1.5, 0, 0}));
  EXPECT_EQ(settings.max_trace_level, 6);
  EXPECT_FALSE(settings.output.srgb);
}

TEST(LightStatement, TransformsMoveAllOfALight) {
  const Scene scene = flattened(R"(
    #declare L = light_source { y, 1 spotlight point_at 0 falloff 60 area_light x, z, 2, 3 looks_like { sphere { 0, 0.5 } } }
    union { light_source { L radius 0 } rotate 90 * z scale 2 })");
  const Light& light = scene.lights.at(0);
  EXPECT_TRUE(is_about(light.position, {-2, 0, 0}));
  EXPECT_TRUE(is_about(light.axis, {1, 0, 0}));
  EXPECT_TRUE(is_about(light.area.axis_a, {0, 2, 0}));
  EXPECT_FLOAT_EQ(light.falloff, 0.5F);
  EXPECT_FLOAT_EQ(light.radius, 1);
  EXPECT_NEAR(depth_at(scene, -2), -1, 1e-5);
  EXPECT_EQ(material_at(scene, -2).hidden_from, shadow_ray);
}

TEST(LightStatement, GroupsAreInnermostButGlobalLightsOutermost) {
  const Scene scene = flattened(R"(
    light_group { light_source { 0, 1 } sphere { 0, 1 } light_group { light_source { 0, 1 } sphere { 3 * x, 1 } global_lights on } }
    light_source { 0, 1 } sphere { 6 * x, 1 })");
  EXPECT_NE(scene.lights.at(0).group, scene.lights.at(1).group);
  EXPECT_EQ(scene.lights.at(2).group, 0U);
  for (const int i : {0, 1, 2}) {
    EXPECT_EQ(material_at(scene, 3 * i).light_group, scene.lights[i].group);
    EXPECT_EQ(material_at(scene, 3 * i).flags, i < 2 ? without_global_lights : 0U);
  }
}

TEST(GlobalSettings, GammaFollowsTheVersion) {
  EXPECT_FALSE(flattened("").settings.output.srgb);
  EXPECT_TRUE(flattened("#version 3.7;").settings.output.srgb);
  EXPECT_FALSE(flattened("#version 3.7; global_settings { assumed_gamma srgb }").settings.output.srgb);
  const Settings settings = flattened("global_settings { assumed_gamma 2 } background { srgb 0.5 }").settings;
  EXPECT_EQ(settings.output.gamma, 2);
  EXPECT_EQ(
      flattened("global_settings { assumed_gamma 2 } global_settings { assumed_gamma srgb }").settings.output.gamma, 2);
  EXPECT_NEAR(settings.sky.background.colour.x, std::sqrt(0.21404), 1e-4);
}

TEST(AtmosphereStatements, FogsAndSkies) {
  const Scene scene = flattened(R"(
    #declare F = fog { color color rgb x fog_type 2 up y }
    fog { F } fog { F distance 5 rotate 90 * x }
    sky_sphere { pigment { rgb x } } sky_sphere { pigment { rgb y } pigment { rgbt 1 } translate x })");
  ASSERT_EQ(scene.fogs.size(), 1U);
  EXPECT_TRUE(is_about(scene.fogs[0].up, {0, 0, 1}));
  ASSERT_EQ(scene.sky_pigments.size(), 2U);
  EXPECT_EQ(pigment_at(scene.view(), scene.sky_pigments[0], {}, nullptr, true).transmit, 1);
  EXPECT_TRUE(is_about(scene.settings.sky.to_pigments.offset, {-1, 0, 0}));
}

TEST(MeshStatement, AttributesStayWithTheirFaces) {
  const Scene scene = flattened(R"(mesh2 {
    vertex_vectors { 4, 0, x, y, x + y, } normal_vectors { 2, -z, <0, 3, -4> }
    texture_list { 2, texture { pigment { rgb x } } texture { pigment { rgb y } } }
    face_indices { 4, <0, 0, 1>, 0, <0, 1, 2> 1 <1, 3, 2>, 0, 0, 1, <0, 1, 3> }
    normal_indices { 3, <0, 1, 0>, <0, 0, 0>, <0, 0, 1> } })");
  const auto& geometry = scene.geometry;
  ASSERT_EQ(geometry.triangles.size(), 3U);
  const TriangleRun& run = geometry.triangle_runs[0];
  const auto colour = [&](Index texture) { return scene.texturing.textures.at(texture).colour.colour; };
  EXPECT_TRUE(is_about(colour(geometry.corners[run.textures].x), {0, 1, 0}));
  EXPECT_EQ(geometry.corners[run.textures + 2].x, no_index);
  EXPECT_EQ(geometry.corners[run.normals].x, no_index);
  EXPECT_EQ(geometry.corners[run.normals + 2].x, no_index);
  for (int i = 0; i < 3; ++i) {
    const bool last = geometry.triangles[1].vertices[i] == 2;
    EXPECT_TRUE(is_about(colour(geometry.corners[run.textures + 1][i]), last ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0}));
    EXPECT_TRUE(
        is_about(geometry.normals[geometry.corners[run.normals + 1][i]], last ? Vec3d{0, 0.6, -0.8} : Vec3d{0, 0, -1}));
  }
}

TEST(MeshStatement, AFilesColoursYieldToAPigment) {
  const ScratchFolder folder;
  const auto file =
      folder.write("one.m", "Vertex 1 0 0 0\nVertex 2 1 0 0\nVertex 3 0 1 0\nFace 1 1 2 3 {rgb=(0 1 0)}\n");
  const std::string mesh = "mesh { \"" + file.string() + "\" ";
  const auto has_colours = [](const std::string& text) {
    return flattened(text).geometry.triangle_runs.at(0).textures != no_index;
  };
  EXPECT_TRUE(has_colours(mesh + "}"));
  EXPECT_TRUE(has_colours(mesh + "finish { phong 1 } }"));
  EXPECT_FALSE(has_colours(mesh + "pigment { rgb 1 } }"));
  EXPECT_FALSE(has_colours("#declare M = " + mesh + "} object { M pigment { rgb 1 } }"));
}

TEST(ObjectQueries, TraceInsideAndExtents) {
  const std::string bowl =
      "#declare B = difference { sphere { 0, 2 } sphere { -2 * z, 1 } translate x } #declare N = <0, 0, 0>;";
  EXPECT_TRUE(is_about(vector_after(bowl, "trace(B, x - 9 * z, 5 * z)"), {1, 0, -1}));
  EXPECT_TRUE(is_about(vector_after(bowl + "#declare P = trace(B, x - 9 * z, z, N);", "N"), {0, 0, -1}));
  EXPECT_TRUE(is_about(vector_after(bowl, "trace(B, 9 * y, z)"), {0, 0, 0}));
  EXPECT_TRUE(is_about(vector_after(bowl, "<inside(B, x), inside(B, x - 1.5 * z), inside(B, 9)>"), {1, 0, 0}));
  EXPECT_TRUE(is_about(vector_after(bowl, "min_extent(B)"), {-1, -2, -2}));
  EXPECT_TRUE(is_about(vector_after("#declare P = plane { y, 0 }", "max_extent(P)"), Vec3d::all(1e10)));
}

TEST(BadStatements, NameTheirLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"camera { location x\nlook_at x }", "look_at"},
      {"media {\nsamples 1e9 }", "from 1 to 100000"},
      {"\nmedia { samples 1000 intervals 1000 }", "at most 100000"},
      {"media { scattering {\n6, 1 } }", "from 1 to 5"},
      {"global_settings { photons {\ncount 1e9 } }", "from 0 to 50000000"},
      {"global_settings { subsurface {\nsamples 1e9, 1 } }", "from 0 to 100000"},
      {"sphere { 0, 1 interior {\ndispersion_samples 1e6 } }", "from 2 to 256"},
      {"camera { mesh_camera { 1 0\nsphere { 0, 1 } } }", "only meshes"},
      {"camera {\nangle 180 }", "between 0 and 180"},
      {"mesh2 { vertex_vectors {\n2e9, 0, x, y } }", "but 3 follow"},
      {"mesh2 { vertex_vectors { 3, 0, x, y } face_indices { 1,\n<1, 2, 3> } }", "vertex index 3"},
      {"mesh2 { vertex_vectors { 3, 0, x, y } face_indices { 1,\n<0, 1, 2>, 0 } }", "texture index 0"},
      {"light_source { 0, 1 area_light x, y,\n0, 2 }", "1 to 1024"},
      {"sphere { 0, 1 \n#for (I, 1, 9) scale 1e15 #end }", "too large"},
      {"\nunion { sphere { 0, 1 }\n\n", "}"},
      {"\nmesh { \"absent.m\" }", "absent.m"},
  };
  for (const auto& [text, words] : cases)
    EXPECT_THAT(scene_error(text), testing::AllOf(HasSubstr("test.pov:2:"), HasSubstr(words)));
}

}  // namespace
}  // namespace wfrt
