// What holds for every shape, tried on seeded rays.
#include <gtest/gtest.h>

#include <random>

#include "tests/core/shapes/placed_shape.h"

namespace wfrt {
namespace {

struct SampleShape {
  const char* name;
  const char* statement;
  enum Kind { solid, rough, sheet } kind = solid;  // a rough solid is found in steps, which may pass over slivers
};

// All lie near the origin and are a few units wide.
constexpr SampleShape sample_shapes[] = {
    {"sphere", "sphere { <.1, .2, .3>, 1.2 scale <1, .5, 1> }"},
    {"plane", "plane { <1, 2, 3>, .3 }"},
    {"box", "box { <-1, -.5, -.25>, <.5, 1, 1.5> }"},
    {"cylinder", "cylinder { <-1, -.5, 0>, <1, .5, .3>, .6 }"},
    {"cone", "cone { -y, 1.1, y, 0 }"},
    {"frustum", "cone { <-1, 0, .2>, .3, <1, .4, 0>, .9 }"},
    {"disc", "disc { 0, <1, 1, .5>, 1.5, .4 }", SampleShape::sheet},
    {"torus", "torus { 1, .3 }"},
    {"thin_torus", "torus { 1.4, .06 rotate <30, 0, 20> }"},
    {"hyperboloid", "quadric { <1, -1, 2>, <.2, 0, 0>, <0, .1, 0>, -.4 }"},
    {"paraboloid", "quadric { <1, 0, 1>, 0, -y, -.5 }"},
    {"ellipsoid", "quadric { <1, 2, 3>, 0, <.5, 0, 0>, -1 rotate 25 }"},
    {"polygon", "polygon { 9, <-1, -1>, <1, -1>, <1, 1>, <-1, 1>, <-1, -1>, 0, .5 * x, .5 * y, 0 rotate 30 }",
     SampleShape::sheet},
    {"text", R"(text { internal 1 "&" .5, 0 scale 3 translate -1 })"},
    {"linear_prism", "prism { -.5, 1, 9, <-1, -1>, <1, -1>, <1, 1>, <-1, 1>, <-1, -1>, 0, <0, .5>, <.5, 0>, 0 }"},
    {"quadratic_prism", "prism { quadratic_spline -1, 1, 6, -v, u, v, -u, -v, u }"},
    {"cubic_prism", "prism { cubic_spline -1, 1, 7, -v, u, v, -.2 * u, -v, u, v }"},
    {"bezier_prism", "prism { bezier_spline -1, 1, 8, u, <1, 2>, <-1, 1>, -u, -u, -u, <1, -2>, u }"},
    {"conic_prism", "prism { conic_sweep cubic_spline .2, 1.5, 7, -v, u, v, -u, -v, u, v translate -y }"},
    {"linear_lathe", "lathe { 5, <.5, -1>, <1.3, -1>, <1, 1>, <.5, .7>, <.5, -1> }"},
    {"cubic_lathe", "lathe { cubic_spline 7, <.8, -1>, <1.4, 0>, <.8, 1>, <.4, 0>, <.8, -1>, <1.4, 0>, <.8, 1> }"},
    {"bezier_lathe", "lathe { bezier_spline 4, -v, <3, -1>, <0, .5>, v }"},
    {"sor", "sor { 6, <.2, -1.5>, <.6, -1>, <1.2, -.3>, <.4, .5>, <.7, 1>, <1, 1.2> }"},
    {"linear_sweep", "sphere_sweep { linear_spline 4, -x, .5, y, .2, x, .4, <-1, .5, .2>, .1 }"},
    {"cubic_sweep", "sphere_sweep { cubic_spline 6, -2 * x, .2, -x, .4, y, .2, x, .3, -y + z, .1, z, .2 }"},
    {"b_spline_sweep", "sphere_sweep { b_spline 6, -2 * x, .3, -x, .3, 2 * y, .3, 2 * x, .3, -2 * y, .3, -x, .3 }"},
    {"rounded_box", "superellipsoid { <.1, .3> }"},
    {"rounded_diamond", "superellipsoid { <1.7, 1> }"},
    {"pinched_star", "superellipsoid { <2.6, .7> scale 1.5 }", SampleShape::rough},
    {"ovus", "ovus { 1, .6 }"},
    {"top_heavy_ovus", "ovus { .6, .9 }"},
    {"blob",
     "blob { threshold .4 sphere { -.6 * x, 1.2, 1 scale <1, 1.4, 1> } cylinder { .5 * x, <1, 1, 0>, .8, 2 } "
     "cylinder { -z, z, .5, -1 } }"},
    {"crowded_blob",
     "blob { threshold 3 #for (I, 0, 79) sphere { .6 * <sin(I), cos(3 * I), sin(5 * I)>, 1, .4 } #end }"},
    {"height_field",
     "height_field { function 37, 21 { .5 + .4 * sin(14 * x) * cos(9 * y) } translate -.5 scale <40, 2, 40> }"},
    {"quartic",
     "polynomial { 4, xyz(4,0,0):1, xyz(0,4,0):1, xyz(0,0,4):1, xyz(2,0,0):-1, xyz(0,2,0):-1, xyz(0,0,2):-1, "
     "xyz(0,0,0):.4 }"},
    {"cubic", "polynomial { 3, xyz(3,0,0):1, xyz(1,0,2):-3, xyz(0,1,0):1 }"},
    {"order_ten", "polynomial { 10, xyz(10,0,0):1, xyz(0,8,0):1, xyz(0,0,6):1, xyz(1,1,1):2, xyz(0,0,0):-1 }"},
    {"quaternion_julia", "julia_fractal { <-.1, 0, -.6, 0> max_iteration 4 precision 300 }", SampleShape::rough},
    {"hypercomplex_julia", "julia_fractal { <-.2, .3, 0, .1> hypercomplex max_iteration 4 precision 300 }",
     SampleShape::rough},
    {"isosurface", "isosurface { function { sin(3 * x) + sin(3 * y) + sin(3 * z) } max_gradient 5.3 accuracy 1e-6 }"},
    {"isosurface_in_sphere",
     "isosurface { function { y - x * z } contained_by { sphere { 0, 1.4 } } max_gradient 2 accuracy 1e-6 }"},
    {"parametric", "parametric { function { u } function { u * v } function { v } -1, 1 }", SampleShape::sheet},
};

class ShapeProperties : public testing::TestWithParam<SampleShape> {
 protected:
  static constexpr double reach = 8;

  // Every third ray runs along an axis, where sums cancel exactly.
  template <class Check>
  void for_each_ray(Check&& check) {
    std::mt19937 random(7);
    const auto spread = [&] { return static_cast<double>(random()) / random.max() * 2 - 1; };
    int hits = 0;
    for (int i = 0; i < 300 && !HasFailure(); ++i) {
      Vec3d direction{spread(), spread(), spread()};
      if (i % 3 == 0) direction = Vec3d{i / 3 % 3 == 0 ? 1.0 : 0, i / 3 % 3 == 1 ? -1.0 : 0, i / 3 % 3 == 2 ? 1.0 : 0};
      direction = normalize(direction);
      const Vec3d origin = Vec3d{spread(), spread(), spread()} - direction * (i % 5 == 0 ? 0 : reach / 2);
      const auto crossings = shape.crossings(origin, direction, reach);
      hits += static_cast<int>(crossings.size());
      SCOPED_TRACE("ray " + std::to_string(i));
      check(origin, direction, crossings);
    }
    EXPECT_TRUE(HasFailure() || hits > 15) << hits;
  }

  const PlacedShape shape{GetParam().statement};
};

TEST_P(ShapeProperties, HitsAreInOrderAndWithinBounds) {
  for_each_ray([&](Vec3d, Vec3d, const auto& crossings) {
    double before = 0;
    for (const auto& crossing : crossings) {
      EXPECT_GT(crossing.t, before + 1e-9);
      EXPECT_TRUE(shape.bounds().padded(1e-6).contains(crossing.point));
      EXPECT_NEAR(length(crossing.normal), 1, 1e-9);
      before = crossing.t;
    }
  });
}

TEST_P(ShapeProperties, TheReversedRayFindsTheSameHits) {
  int differing = 0;
  for_each_ray([&](Vec3d origin, Vec3d direction, const auto& crossings) {
    const auto back = shape.crossings(origin + direction * reach, -direction, reach);
    differing += static_cast<int>(back.size() != crossings.size());
    for (std::size_t i = 0; i < back.size() && back.size() == crossings.size(); ++i) {
      EXPECT_NEAR(reach - back[back.size() - 1 - i].t, crossings[i].t, 2e-6);
    }
  });
  EXPECT_LE(differing, GetParam().kind == SampleShape::rough ? 6 : 0);
}

class SolidProperties : public ShapeProperties {};

TEST_P(SolidProperties, NormalsLeadFromInsideToOutside) {
  int wrong = 0;
  for_each_ray([&](Vec3d, Vec3d, const auto& crossings) {
    for (const auto& crossing : crossings) {
      const Vec3d step = crossing.face * 3e-6;
      wrong += static_cast<int>(!shape.contains(crossing.point - step) || shape.contains(crossing.point + step));
    }
  });
  EXPECT_LE(wrong, GetParam().kind == SampleShape::rough ? 3 : 0);
}

TEST_P(SolidProperties, InsideAgreesWithTheCountOfCrossings) {
  int wrong = 0;
  for_each_ray([&](Vec3d origin, Vec3d direction, const auto& crossings) {
    bool inside = shape.contains(origin);
    std::size_t passed = 0;
    for (int i = 1; i < 100; ++i) {
      const double t = reach * i / 100;
      for (; passed < crossings.size() && crossings[passed].t < t; ++passed) inside = !inside;
      wrong += static_cast<int>(inside != shape.contains(origin + direction * t));
    }
  });
  EXPECT_LE(wrong, GetParam().kind == SampleShape::rough ? 3 : 0);
}

std::vector<SampleShape> sample_solids() {
  std::vector<SampleShape> solids(std::begin(sample_shapes), std::end(sample_shapes));
  std::erase_if(solids, [](const SampleShape& shape) { return shape.kind == SampleShape::sheet; });
  return solids;
}

std::string sample_name(const testing::TestParamInfo<SampleShape>& sample) { return sample.param.name; }

INSTANTIATE_TEST_SUITE_P(All, ShapeProperties, testing::ValuesIn(sample_shapes), sample_name);
INSTANTIATE_TEST_SUITE_P(All, SolidProperties, testing::ValuesIn(sample_solids()), sample_name);

}  // namespace
}  // namespace wfrt
