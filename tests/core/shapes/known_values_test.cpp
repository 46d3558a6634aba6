// Values worked out by hand, and the faults that statements can have.
#include <gtest/gtest.h>

#include "io/model/shape.h"
#include "io/shapes/formula_shapes.h"
#include "tests/core/shapes/placed_shape.h"
#include "tests/support/scratch_folder.h"

namespace wfrt {
namespace {

constexpr Vec3d along_x{1, 0, 0}, down_y{0, -1, 0}, along_z{0, 0, 1};

void expect_distances(const std::string& statement, Vec3d origin, Vec3d direction, const std::vector<double>& expected,
                      double tolerance = 1e-9) {
  SCOPED_TRACE(statement);
  const auto crossings = PlacedShape(statement).crossings(origin, direction);
  ASSERT_EQ(crossings.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(crossings[i].t, expected[i], tolerance);
}

void expect_vector(Vec3d actual, Vec3d expected, double tolerance = 1e-6) {
  for (int axis = 0; axis < 3; ++axis) {
    if (actual[axis] != expected[axis]) {
      EXPECT_NEAR(actual[axis], expected[axis], tolerance) << "axis " << axis;
    }
  }
}

void expect_uv(const std::string& statement, Vec3d origin, Vec3d direction, Vec2d expected) {
  SCOPED_TRACE(statement);
  const Vec2d uv = PlacedShape(statement).crossings(origin, direction).at(0).uv;
  expect_vector({uv.x, uv.y, 0}, {expected.x, expected.y, 0});
}

TEST(KnownHits, SimpleShapes) {
  expect_distances("sphere { x, 5 }", {-9, 3, 0}, along_x, {6, 14});
  expect_distances("plane { 2 * y, 3 }", {0, 10, 0}, down_y, {7});
  expect_distances("box { <1, 2, 3>, 0 }", {0.5, 1, -1}, along_z, {1, 4});
  expect_distances("cylinder { 0, 2 * y, 1 }", {0.5, 5, 0}, down_y, {3, 5});
  expect_distances("cylinder { 0, 2 * y, 1 open }", {0.5, 5, 0}, down_y, {});
  expect_distances("cone { 0, 2, 4 * y, 0 }", {-5, 1, 0}, along_x, {3.5, 6.5});
  expect_distances("cone { 0, 1, y, 0 }", {-2, -1.5, 0}, {1, 1, 0}, {1.5, 2.25});
  expect_distances("disc { z, z, 2, 1 }", {1.5, 0, 0}, along_z, {1});
  expect_distances("disc { z, z, 2, 1 }", {0.5, 0, 0}, along_z, {});
  expect_distances("torus { 10, 5 }", {-20, 3, 0}, along_x, {6, 14, 26, 34});
  expect_distances("quadric { <1, 0, 1>, 0, -y, 0 }", {2, 9, 1}, down_y, {4});
}

TEST(KnownHits, SmallShapesFarAway) {
  expect_distances("torus { 1, .001 }", {-50, 0, 0}, along_x, {48.999, 49.001, 50.999, 51.001});
  expect_distances("cylinder { -y, y, 1e-6 }", {-90, 0, 0}, along_x, {90 - 1e-6, 90 + 1e-6}, 1e-12);
}

TEST(KnownHits, OutlinesAndSweeps) {
  expect_distances("polygon { 4, 0, x, <1, 1>, y }", {0.2, 0.7, -2}, along_z, {2});
  expect_distances("prism { 0, 1, 4, u, v, -u, -v }", {-3, 0.5, 0}, along_x, {2, 4});
  expect_distances("prism { conic_sweep 0, 1, 5, u, v, -u, -v, u }", {-3, 0.5, 0.1}, along_x, {2.6, 3.4});
  // The arch peaks at three quarters of its control points' height.
  expect_distances("prism { bezier_spline 0, 1, 8, u, <1, 4>, <-1, 4>, -u, -u, -u, u, u }", {0, 0.5, -1}, along_z,
                   {1, 4});
  expect_distances("lathe { 2, <1, 0>, <3, 2> }", {-5, 1, 0}, along_x, {3, 7});
  expect_distances("lathe { 2, <1, 0>, <3, 2> }", {-5, 1, 0}, {1, 1e-6, 0}, {3 / (1 + 1e-6), 7 / (1 - 1e-6)}, 1e-7);
  expect_distances("lathe { 2, <1, 0>, <3, 2> }", {2.5, 5, 0}, down_y, {3.5});
  expect_distances("sor { 4, <1, -1>, <2, 0>, <3, 1>, <4, 2> }", {-5, 0.5, 0}, along_x, {2.5, 7.5});
  expect_distances("sor { 4, <1, -1>, <2, 0>, <3, 1>, <4, 2> open }", {1, 5, 0}, down_y, {});
  expect_distances("sphere_sweep { linear_spline 3, 0, 1, 2 * x, 1, 5 * x, 1 }", {-5, 0, 0}, along_x, {4, 11});
  expect_distances("sphere_sweep { b_spline 4, 0, 1, 3 * x, 1, 6 * x, 1, 9 * x, 1 }", {4, 5, 0.6}, down_y, {4.2, 5.8});
}

TEST(KnownHits, Formulas) {
  const double corner = std::pow(0.5, 0.25);
  expect_distances("superellipsoid { .5 }", {-2, -2, 0}, {1, 1, 0}, {2 - corner, 2 + corner});
  expect_distances("superellipsoid { 4 }", {-2, 0.25, 1e-30}, along_x, {1.75, 2.25});
  expect_distances("ovus { 1, .5 }", {0, 5, 0}, down_y, {3.5, 6});
  // The side's arc has radius 2, about a centre 1 beyond the axis at height 1/2.
  expect_distances("ovus { 1, 1 }", {-5, 0.5, 0}, along_x, {3 + std::sqrt(0.75), 7 - std::sqrt(0.75)});
  expect_distances("blob { threshold .5625 sphere { 0, 2, 1 } }", {-5, 0, 0}, along_x, {4, 6});
  expect_distances("blob { threshold 1.125 cylinder { 0, 3 * x, 2, strength 2 } }", {-5, 0, 0}, along_x, {4, 9});
  expect_distances("poly { 2, <1, 0, 0, 0, 1, 0, 0, 1, 0, -25> }", {-9, 3, 0}, along_x, {5, 13});
  expect_distances("polynomial { 12, xyz(12, 0, 0): 1, xyz(0, 0, 0): -4096 }", {-5, 0, 0}, along_x, {3, 7});
  expect_distances("polynomial { 3, xyz(3, 0, 0): 1, xyz(1, 0, 1): -2 }", {-5, 0, 2}, along_x, {3, 5, 7});
  // With no seed the set is the unit ball.
  expect_distances("julia_fractal { 0 max_iteration 30 }", {-5, 0.6, 0}, along_x, {4.2, 5.8}, 1e-6);
  expect_distances("isosurface { function { x * x } threshold .25 max_gradient 2 }", {-5, 0, 0}, along_x, {4.5, 5.5},
                   1e-3);
  expect_distances("isosurface { function { x } }", {-5, 0, 0}, along_x, {4, 5}, 1e-3);
  expect_distances("isosurface { function { x } open }", {-5, 0, 0}, along_x, {5}, 1e-3);
  expect_distances("parametric { function { u } function { u * u } function { v } -1, 1 }", {0.5, 2, 0}, down_y, {1.75},
                   1e-3);
}

TEST(KnownHits, LimitingCases) {
  expect_distances("ovus { 1, 0 }", {0, 5, 0}, down_y, {4, 6});
  expect_distances("ovus { 1, 3 }", {0, 5, 0}, down_y, {1, 7});
  expect_distances("superellipsoid { 0 }", {-5, 0.9, 0.9}, along_x, {4, 6});
  expect_distances("blob { threshold 0 sphere { 0, 2, 1 } }", {-5, 0, 0}, along_x, {3, 7}, 1e-4);
  expect_distances("blob { threshold -.5625 sphere { 0, 2, -1 } }", {-5, 0, 0}, along_x, {4, 6});
  expect_distances("isosurface { function { .7 - x } accuracy 1e-300 max_gradient 1e300 }", {-5, 0, 0}, along_x,
                   {5.7, 6}, 1e-8);
}

TEST(KnownHits, UndefinedValuesAreOutside) {
  expect_distances("isosurface { function { sqrt(x) - .5 } max_gradient 9 }", {-5, 0, 0}, along_x, {5, 5.25}, 1e-3);
  expect_distances("parametric { function { u } function { sqrt(u) } function { v } -1, 1 }", {-0.5, 2, 0}, down_y, {});
}

TEST(HeightField, JoinsItsPointsWithTwoTrianglesACell) {
  const std::string field = "height_field { function 2, 2 { x * y / 2 }";
  // Only the corner x = 1, z = 0 is raised, and both triangles touch it.
  expect_distances(field + "}", {0.5, 1, 0.25}, down_y, {0.75}, 1e-4);
  expect_distances(field + "}", {0.9, 1, 0.8}, down_y, {0.9}, 1e-4);
  expect_distances(field + "water_level .2 }", {0.9, 1, 0.8}, down_y, {});
}

TEST(HeightField, SmoothsWithUnitNormalsOfTheScene) {
  // Heights 0, 0, 1 at x = 0, 1, 2. In the grid's own space the slope's normal is all but level, so the middle point's
  // leans by 45 degrees. This scale keeps that space's angles, and the hit is halfway from an upright normal to that
  // one.
  const PlacedShape field("height_field { function 3, 2 { (x > .75) } smooth scale <2, 65536, 1> }");
  const double between = pi / 8;
  expect_vector(field.crossings({0.5, 1, 0.5}, down_y).at(0).normal, {-std::sin(between), std::cos(between), 0}, 1e-4);
}

TEST(HeightField, TakesRedAndGreenAsHighAndLowByte) {
  const ScratchFolder folder;
  folder.write("ground.ppm", "P3 2 2 255  128 64 9  128 64 9  128 64 9  128 64 9\n");
#ifndef WFRT_HAS_IMAGE_MODULE
  GTEST_SKIP() << "PPM files need OpenImageIO";
#endif
  const PlacedShape field(R"(height_field { ppm "ground" })", folder / "scene.pov");
  EXPECT_NEAR(field.crossings({0.3, 1, 0.3}, down_y).at(0).point.y, (128 * 256 + 64) / 65536.0, 1e-9);
}

TEST(Blob, SharesTexturesByTheFieldsOfItsComponents) {
  const PlacedShape blob("blob { threshold .1 sphere { -x, 2, 3 pigment { rgb x } } sphere { x, 2, -1 } }");
  auto shares = blob.textures({0, 1, 0});
  ASSERT_EQ(shares.size(), 2U);
  if (shares[0].texture == no_index) std::swap(shares[0], shares[1]);
  EXPECT_FLOAT_EQ(shares[0].share, 0.75F);
  EXPECT_EQ(blob.scene().texturing.textures.at(shares[0].texture).colour.colour.x, 1);
  EXPECT_EQ(shares[1].texture, no_index);
}

TEST(BicubicPatch, IsHalvedAsOftenAsItsStepsAndFlatnessSay) {
  const auto triangles = [](const std::string& items, const std::string& height) {
    return PlacedShape::read("bicubic_patch { type 1 " + items + " #for (I, 0, 15) <mod(I, 4), " + height +
                             ", div(I, 4)> #end }")
        .geometry.triangles.size();
  };
  EXPECT_EQ(triangles("u_steps 3 v_steps 2", "0"), 64U);
  EXPECT_EQ(triangles("u_steps 3 v_steps 2 flatness .01", "0"), 2U);
  EXPECT_EQ(triangles("u_steps 1 v_steps 1 flatness .01", "(I = 5)"), 8U);
}

TEST(UvMapping, FollowsEachShape) {
  expect_uv("sphere { x, 1 }", {1, 0.5, 5}, -along_z, {0.25, 2.0 / 3});
  expect_uv("box { 0, 2 }", {1, 0.5, 5}, -along_z, {0.375, 1.25 / 3});
  expect_uv("torus { 2, 1 }", {0, 5, 2}, down_y, {0.25, 0.75});
  expect_uv("lathe { 3, <1, 0>, <1, 1>, <1, 3> }", {0, 2, -5}, along_z, {0.75, 0.75});
  expect_uv("parametric { function { u / 4 } function { 0 } function { v / 4 } 0, 4 }", {0.3, 1, 0.6}, down_y,
            {1.2, 2.4});
}

TEST(ShapeBounds, AreTightForTurnedRoundShapes) {
  const Affine3d turned = rotation({0, 0, 45});
  const double half = std::sqrt(0.5);
  expect_vector(ShapeModel{SphereModel{{}, 2}}.surface_bounds(turned).high, {2, 2, 2});
  expect_vector(make_torus(2, 1).surface_bounds(turned).high, {2 * half + 1, 2 * half + 1, 3});
  expect_vector(ShapeModel{ConeModel{{}, 1, {0, 4, 0}, 0}}.surface_bounds(turned).low, {-4 * half, -half, -1});
}

TEST(ShapeBounds, OfPlanesAndQuadricsShrinkWithinABox) {
  const Bounds3d slab{{-infinity, 0, -infinity}, {infinity, 3, infinity}};
  const ShapeModel hyperboloid = make_quadric({.squares = {1, -1, 1}, .constant = -16});
  expect_vector(hyperboloid.inside_bounds({}, slab).high, {5, 3, 5});
  EXPECT_FALSE(hyperboloid.outside_bounds({}, slab).finite());
  const ShapeModel slope{PlaneModel{{0.6, 0.8, 0}, 0}};
  expect_vector(slope.surface_bounds({}, slab).low, {-4, 0, -infinity});
  expect_vector(slope.inside_bounds({}, slab).high, {0, 3, infinity});
  expect_vector(ShapeModel{PlaneModel{{0, 1, 0}, 2}}.outside_bounds({}).low, {-infinity, 2, -infinity});
}

TEST(ShapeBounds, AreFoundForClosedPolynomials) {
  // A torus of radii 4 and 1.
  const Bounds3d box = PlacedShape(
                           "polynomial { 4, xyz(4,0,0):1, xyz(0,4,0):1, xyz(0,0,4):1, xyz(2,2,0):2, xyz(2,0,2):2, "
                           "xyz(0,2,2):2, xyz(2,0,0):-34, xyz(0,0,2):-34, xyz(0,2,0):30, xyz(0,0,0):225 }")
                           .bounds();
  EXPECT_TRUE(box.contains({5, 1, 5}) && box.contains({-5, -1, -5}));
  expect_vector(box.size(), {10, 2, 10}, 1.5);
  EXPECT_FALSE(make_polynomial(2, {1, 0, 0, 0, -1, 0, 0, 1, 0, -1}).surface_bounds({}).finite());
  const ShapeModel hollow = make_polynomial(2, {-1, 0, 0, 0, -1, 0, 0, -1, 0, 1});
  EXPECT_TRUE(hollow.surface_bounds({}).finite());
  EXPECT_FALSE(hollow.inside_bounds({}).finite());
}

TEST(ShapeBounds, OfAQuadricFollowFromItsSiblings) {
  const Scene scene =
      PlacedShape::read("intersection { quadric { <1, -1, 1>, 0, 0, -16 } plane { y, 3 } plane { -y, 0 } }");
  EXPECT_TRUE(scene.geometry.unbounded_solids.empty());
  expect_vector(widen(scene.geometry.solids.at(scene.geometry.csg_nodes.at(1).solid).bounds.size()), {10, 3, 10}, 1e-3);
}

TEST(ShapeStatements, NameTheFaultAndItsLine) {
  const std::pair<const char*, const char*> faults[] = {
      {"plane { 0, 1 }", "normal of a plane"},
      {"cylinder { x, x, 1 }", "ends of a cylinder"},
      {"polygon { 2, 0, x }", "at least 3 points"},
      {"prism { bezier_spline 0, 1, 5, 0, u, v, 0, u }", "4 points for each segment"},
      {"lathe { 2000000000, u, v }", "found only 2"},
      {"lathe { cubic_spline 3, u, v, u }", "at least 4 points"},
      {"sor { 4, u, <1, 2>, <1, 1>, <1, 3> }", "must increase"},
      {"sphere_sweep { b_spline -1 }", "at least 4 points"},
      {"blob { threshold 1 }", "at least one component"},
      {"poly { 36, <1> }", "from 2 to 35"},
      {"cubic { <1, 2, 3> }", "needs 20 coefficients"},
      {"polynomial { 2, xyz(2, 1, 0): 1 }", "more than the order"},
      {"julia_fractal { 0 quaternion sin }", "hypercomplex"},
      {R"(text { ttf "absent.ttf" "a" 1, 0 })", "cannot find the font 'absent.ttf'"},
      {R"(text { ttf "colors.inc" "a" 1, 0 })", "cannot read the font"},
      {R"(height_field { png "absent" })", "cannot find the image"},
      {"height_field { function 0, 5 { x } }", "at least 2 x 2"},
      {"height_field { function 60000, 60000 { x } }", "at most"},
      {"bicubic_patch { type 1 u_steps 40 #for (I, 1, 16) I #end }", "at most 19"},
  };
  for (const auto& fault : faults) {
    const std::string message = failure_of([&] { PlacedShape::read(fault.first); });
    EXPECT_TRUE(message.starts_with("shape.pov:2:") && message.find(fault.second) < message.find('\n')) << message;
  }
}

}  // namespace
}  // namespace wfrt
