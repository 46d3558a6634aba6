#include <gmock/gmock.h>
#include <wfrt/wfrt.h>

#include <cmath>
#include <set>

#include "tests/support/public_api.h"

namespace wfrt::api {
namespace {

constexpr Material glowing{.ambient = 1, .diffuse = 0};

// Five pixels, whose rays run along z at x = -2, -1, 0, 1 and 2.
std::vector<Colour> row_of_five(SceneBuilder builder) {
  builder.add("camera { orthographic location -10 * z right 5 * x up y }");
  const Picture picture = Renderer("cpu").render(builder.build(sized(5, 1)));
  std::vector<Colour> colours;
  for (const float* pixel = picture.rgba().data(); colours.size() < 5; pixel += 4) {
    const auto rounded = [&](int channel) { return std::round(1000.0 * pixel[channel]) / 1000; };
    colours.push_back({rounded(0), rounded(1), rounded(2)});
  }
  return colours;
}

void expect_picture_of_its_text(const SceneBuilder& builder, const LoadOptions& options = sized(48, 32)) {
  Renderer renderer("cpu");
  const std::vector<float> built = renderer.render(builder.build(options)).rgba();
  EXPECT_GT(std::set(built.begin(), built.end()).size(), 200U) << "the picture shows next to nothing";
  EXPECT_TRUE(built == renderer.render(Scene::parse(builder.text(), options)).rgba()) << builder.text();
}

SceneBuilder& add_each_kind_of_item(SceneBuilder& builder) {
  const Material glass{
      .colour = {0.8, 1, 0.9}, .specular = 0.7, .roughness = 0.01, .filter = 0.5, .transmit = 0.3, .ior = 1.4};
  const Material mirror{.colour = {1, 0.6, 0.1}, .ambient = 0.2, .diffuse = 0.4, .reflection = 0.4};
  const Vector vertices[] = {{-3, 0, 2}, {3, 0, 2}, {0, 3, 3}, {3, 3, 3}};
  const Vector normals[] = {{-1, 0, -2}, {1, 0, -2}, {0, 1, -2}, {1, 1, -1}};
  const Colour colours[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}};
  const Face triangles[] = {{0, 1, 2}, {1, 3, 2}};
  const double radii[] = {0.3, 0.4};
  return builder.camera({0.5, 2, -7}, {0, 0.5, 0}, 55)
      .background({0.1, 0.2, 0.3})
      .light({-4, 6, -5}, {1, 0.9, 0.8})
      .plane({0, 2, 0}, -1)
      .sphere({0, 0, -1}, 1, glass)
      .cylinder({-2, -1, 0}, {-2, 1, 0}, 0.5, mirror)
      .box({3, 1, 1}, {2, -1, 0}, mirror)
      .spheres(vertices, radii, colours, 2)
      .cylinders(vertices, vertices + 2, radii, colours + 2, 2, mirror)
      .mesh(vertices, 4, triangles, 2, {}, normals, colours);
}

TEST(SceneBuilder, GivesThePictureOfItsText) {
  SceneBuilder builder;
  expect_picture_of_its_text(add_each_kind_of_item(builder));
  expect_picture_of_its_text(builder, {.width = 48, .height = 32, .dialect = "cpe473"});
}

TEST(SceneBuilder, FollowsTheDefaultsAndDirectivesThatAreAdded) {
  SceneBuilder builder;
  builder.add(
      "#default { finish { phong 1 metallic } normal { bumps 0.5 scale 0.2 } camera { orthographic sky x + y } }");
  add_each_kind_of_item(builder).add("#if (0)").sphere({0, 0, -3}, 2).add("#end");
  builder.add("#default { finish { phong 0 } }").sphere({1, 2, 0}, 0.7);
  expect_picture_of_its_text(builder);
}

TEST(SceneBuilder, ItemsArePartsOfABlockThatIsOpen) {
  Material red = glowing;
  red.colour = {1, 0, 0};
  SceneBuilder builder;
  builder.add("difference {").box({-1.5, -1, 0}, {1.5, 1, 1}, red).sphere({0, 0, 0.5}, 0.7).add("translate x }");
  EXPECT_EQ(row_of_five(builder), (std::vector<Colour>{{}, {}, {1, 0, 0}, {}, {1, 0, 0}}));
}

TEST(SceneBuilder, ArraysGiveEachItemItsColour) {
  const Vector centres[] = {{-2, 0, 0}, {-1, 0, 0}}, bases[] = {{0, -1, 0}, {1, -1, 0}},
               caps[] = {{0, 1, 0}, {1, 1, 0}};
  const Vector last{2, 0, 0};
  const double radii[] = {0.3, 0.4};
  const Colour colours[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.5, 0.25, 0}};
  SceneBuilder builder;
  builder.spheres(centres, radii, colours, 2, glowing).cylinders(bases, caps, radii, colours + 2, 2, glowing);
  builder.spheres(&last, radii, nullptr, 1, glowing).spheres(nullptr, nullptr, nullptr, 0);
  EXPECT_EQ(row_of_five(builder),
            (std::vector<Colour>{colours[0], colours[1], colours[2], colours[3], glowing.colour}));
}

TEST(SceneBuilder, AMeshBlendsTheColoursOfItsVertices) {
  const Vector vertices[] = {{-4, -4, 0}, {4, -4, 0}, {0, 4, 0}};
  const Colour colours[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const Face triangle{0, 1, 2};
  const std::vector<Colour> row =
      row_of_five(SceneBuilder().mesh(vertices, 3, &triangle, 1, glowing, nullptr, colours));
  EXPECT_EQ(row[1], (Colour{0.375, 0.125, 0.5}));
  EXPECT_EQ(row[2], (Colour{0.25, 0.25, 0.5}));
}

TEST(SceneBuilder, TextFollowsLaterCallsButNotThoseOfACopy) {
  SceneBuilder builder;
  EXPECT_THAT(builder.light({1, 2, 3}).text(), testing::EndsWith("}\nlight_source { <1, 2, 3> rgb <1, 1, 1> }\n"));
  const std::string before = builder.text();
  SceneBuilder copy;
  copy = builder;
  EXPECT_EQ(builder.add("// more").text(), before + "// more\n");
  EXPECT_EQ(copy.text(), before);
}

TEST(SceneBuilder, AnErrorInAddedTextHasItsLineOfTheWholeText) {
  SceneBuilder builder;
  builder.sphere({0, 0, 0}, 1).sphere({2, 0, 0}, 1).add("sphere { 0, R }");
  EXPECT_THAT(error_of([&] { builder.build(); }).what(), testing::StartsWith("text:5:13: error:"));
}

TEST(SceneBuilder, NamesABadArgumentAndAddsNothing) {
  const Vector points[] = {{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}};
  const double radii[] = {1, -2};
  SceneBuilder b;
  EXPECT_EQ(usage_error_of([&] { b.spheres(points, radii, nullptr, 2); }),
            "SceneBuilder::spheres: radii[1]: expected a number from 0 to 1e+30, found -2");
  const std::pair<std::function<void()>, const char*> calls[] = {
      {[&] { b.camera(points[1], points[1]); }, "camera: look_at: "},
      {[&] { b.camera(points[0], points[1], 180); }, "camera: angle: "},
      {[&] { b.background(points[2]); }, "background: colour: "},
      {[&] { b.light(points[2]); }, "light: position: "},
      {[&] { b.sphere(points[0], INFINITY); }, "sphere: radius: "},
      {[&] { b.sphere(points[0], 1, {.roughness = NAN}); }, "sphere: material.roughness: "},
      {[&] { b.cylinder(points[1], points[1], 1); }, "cylinder: cap: "},
      {[&] { b.box(points[0], points[2]); }, "box: opposite: "},
      {[&] { b.plane(points[0], 1); }, "plane: normal: "},
      {[&] { b.spheres(points, nullptr, nullptr, 1); }, "spheres: radii: expected an array of 1, found null"},
      {[&] { b.spheres(points, radii, points + 2, 1); }, "spheres: colours[0]: "},
      {[&] { b.cylinders(points, points, radii, nullptr, 1); }, "cylinders: caps[0]: "},
      {[&] { b.mesh(points, 3, nullptr, 0); }, "mesh: vertices[2]: "},
      {[&] {
         b.mesh({points[0], points[1]}, {{0, 1, 1}, {0, 1, 2}});
       },
       "mesh: triangles[1]: "},
      {[&] {
         b.mesh({points[0], points[1]}, {{0, 1, 1}}, {}, {points[1]});
       },
       "mesh: normals: "}};
  for (const auto& [call, words] : calls)
    EXPECT_THAT(usage_error_of(call), testing::StartsWith(std::string("SceneBuilder::") + words));
  EXPECT_EQ(b.text(), SceneBuilder().text());
}

}  // namespace
}  // namespace wfrt::api
