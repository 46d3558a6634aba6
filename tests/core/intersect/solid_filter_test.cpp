// Where the single-precision filter is sure, it must agree with the test in doubles. The rays are seeded.
#include <gtest/gtest.h>

#include <random>

#include "core/intersect/rounded_solid.h"
#include "tests/support/flattened.h"

namespace wfrt {
namespace {

struct FilteredObject {
  const char* name;
  const char* statement;
  double least_share_sure = 0.99;  // of ordinary rays
};

// All lie near the origin and are a few units wide.
constexpr FilteredObject filtered_objects[] = {
    {"sphere", "sphere { <.1, .2, .3>, 1.2 scale <1, .5, 1> }"},
    {"box", "box { <-1, -.5, -.25>, <.5, 1, 1.5> }"},
    {"flat_box", "box { <-1, 0, -1>, <1, 0, 1> }", 0.5},
    {"cylinder", "cylinder { <-1, -.5, 0>, <1, .5, .3>, .6 scale <1, 2, 1> }"},
    {"cone", "cone { -y, 1.1, y, 0 }"},
    {"open_frustum", "cone { <-1, 0, .2>, .3, <1, .4, 0>, .9 open }"},
    {"disc", "disc { 0, <1, 1, .5>, 1.5 }"},
    {"ring", "disc { 0, y, 1.5, .4 }"},
    {"torus", "torus { 1, .3 }", 0.95},
    {"thin_torus", "torus { 1.4, .02 }", 0.95},
    {"spindle_torus", "torus { .5, 1 }", 0.8},
    {"hyperboloid", "quadric { <1, -1, 2>, <.2, 0, .3>, <0, .1, 0>, -.4 }"},
    {"paraboloid", "quadric { <1, 0, 1>, 0, -y, -.5 }"},
    {"planes", "intersection { plane { <1, 2, 3>, .3 } plane { -y, 1 } plane { x, .5 inverse } }"},
    {"drilled_die",
     "difference { intersection { box { -1, 1 } sphere { 0, 1.35 } } cylinder { -2 * x, 2 * x, .6 } "
     "cone { -2 * y, .2, 2 * y, .7 } }"},
    {"flush_cuts", "difference { box { -1, 1 } box { 0, 1 } box { -x, y + z } cylinder { -y, y, .3 } }", 0.7},
    {"flush_merge", "merge { box { -1, y + z } box { -y - z, 1 } sphere { y, .5 } sphere { y, .5 } }", 0.7},
    {"clipped", "sphere { 0, 1.2 clipped_by { torus { 1, .5 } quadric { <1, 0, 1>, 0, -y, -1.5 } } }", 0.6},
    {"cut_by_disc", "difference { torus { 1, .4 } disc { 0, x + y, 2 } }", 0.85},
    {"many_cutters", "difference { box { -1, 1 } #for (I, 0, 11) sphere { vrotate(x, 30 * I * z), .3 } #end }"},
    {"cut_by_complex_shape", "difference { box { -1, 1 } superellipsoid { <.4, .4> translate 1 } }", 0.7},
};

// The last ones are beyond single precision, or nearly so.
constexpr const char* placements[] = {"",
                                      "rotate <20, 35, 50> translate <3, -1, 8>",
                                      "scale 0.1 rotate 90 * x",
                                      "scale <-3e4, 2e4, 1e4> rotate 10",
                                      "matrix <1, .9, 0, 0, 1, 0, 2, 0, .05, 0, 0, 0> rotate 70",
                                      "scale 1e-5",
                                      "rotate 15 translate <900, 200, -4000>",
                                      "scale <1e-4, 1, 300> rotate 40 translate 5"};
constexpr int ordinary_placements = 4;

class FilterTrial {
 public:
  FilterTrial(const std::string& statement, const std::string& placement)
      : scene_(flattened("#version 3.7; object { " + statement + placement + " }")),
        view_(scene_.view()),
        rounded_(round_solids(view_)) {
    view_.rounded_solids = span_of(rounded_);
    // A unit box under the same placement tells where the object's space lies.
    const Scene frame = flattened("#version 3.7; box { -1, 1 " + placement + " }");
    to_scene_ = frame.geometry.solids.at(0).to_shape.inverse();
  }

  // Between two points about the object. A third of the rays end there, and the others go on.
  Ray random_ray() {
    const Vec3d from = to_scene_.point(random_point(2.5)), path = to_scene_.point(random_point(1.2)) - from;
    const auto distance = static_cast<float>(length(path));
    const float ends[] = {distance, 1e3F * distance, infinity};
    return {narrow(from), 1e-4F * distance, narrow(normalize(path)), ends[random_() % 3]};
  }

  // Returns whether the filter is sure.
  bool check(Index solid, const Ray& ray) const {
    const Verdict verdict = filter_solid(view_, solid, ray);
    if (verdict.in_doubt()) return false;
    EXPECT_EQ(verdict.surely, exact(solid, ray).found)
        << std::hexfloat << "solid " << solid << " from " << ray.origin.x << ", " << ray.origin.y << ", "
        << ray.origin.z << " along " << ray.direction.x << ", " << ray.direction.y << ", " << ray.direction.z
        << " between " << ray.t_min << " and " << ray.t_max;
    return true;
  }

  // Closes in on an outline, an edge or a rim from both sides, to the last bit.
  void check_between(Index solid, Ray hit, Ray miss) const {
    miss.t_min = hit.t_min;
    miss.t_max = hit.t_max;
    for (int step = 0; step < 26; ++step) {
      Ray middle = hit;
      middle.origin = mix(hit.origin, miss.origin, 0.5F);
      middle.direction = mix(hit.direction, miss.direction, 0.5F);
      check(solid, middle);
      (exact(solid, middle).found ? hit : miss) = middle;
    }
  }

  // Rays that end or start within a few units in the last place of a crossing, and rays that leave it.
  void check_about_crossing(Index solid, const Ray& ray) {
    const double t = exact(solid, ray).t;
    for (const double share : {0.0, 6e-8, -6e-8, 3e-7, -3e-7, 2e-6, -2e-6, 2e-5, -2e-5}) {
      const auto near = static_cast<float>(t * (1 + share));
      check(solid, {ray.origin, ray.t_min, ray.direction, near});
      check(solid, {ray.origin, near, ray.direction, ray.t_max});
      const Vec3f point = narrow(in_doubles(ray).at(t * (1 + share)));
      check(solid, {point, 0, random_ray().direction});
      check(solid, {point, ray.t_min, random_ray().direction});
    }
  }

  void check_along_axes(Index solid, Ray ray) const {
    for (const Vec3d& axis : {to_scene_.x, to_scene_.y, to_scene_.z, to_scene_.x + to_scene_.z}) {
      ray.direction = narrow(normalize(axis));
      check(solid, ray);
    }
  }

  SolidQuery exact(Index solid, const Ray& ray) const {
    SolidQuery query;
    intersect_solid(view_, solid, in_doubles(ray), true, query);
    return query;
  }

  Index solids() const { return view_.geometry.solids.size(); }
  bool simple(Index solid) const { return is_simple(view_.geometry.solids[solid].shape.kind); }

 private:
  Vec3d random_point(double reach) {
    const auto draw = [&] { return reach * (static_cast<double>(random_()) / std::mt19937::max() * 2 - 1); };
    return {draw(), draw(), draw()};
  }

  Scene scene_;
  SceneView view_;
  std::vector<RoundedSolid> rounded_;
  Affine3d to_scene_;
  std::mt19937 random_{14};
};

class SolidFilter : public testing::TestWithParam<FilteredObject> {};

TEST_P(SolidFilter, AgreesWithDoublesOnAwkwardRays) {
  int hits = 0;
  for (const char* placement : placements) {
    SCOPED_TRACE(placement);
    FilterTrial trial(GetParam().statement, placement);
    for (Index n = 0; n < 1500 && !HasFailure(); ++n) {
      const Index solid = n % trial.solids();
      const Ray ray = trial.random_ray();
      trial.check(solid, ray);
      trial.check_along_axes(solid, ray);
      if (!trial.exact(solid, ray).found) continue;
      ++hits;
      trial.check_about_crossing(solid, ray);
      trial.check_between(solid, ray, trial.random_ray());
    }
  }
  EXPECT_GT(hits, 100);
}

TEST_P(SolidFilter, IsSureOfMostOrdinaryRays) {
  for (int placement = 0; placement < ordinary_placements; ++placement) {
    FilterTrial trial(GetParam().statement, placements[placement]);
    double rays = 0, sure = 0;
    for (Index n = 0; n < 2000; ++n) {
      if (!trial.simple(n % trial.solids())) continue;
      ++rays;
      sure += trial.check(n % trial.solids(), trial.random_ray()) ? 1 : 0;
    }
    EXPECT_GE(sure / rays, GetParam().least_share_sure) << placements[placement];
  }
}

INSTANTIATE_TEST_SUITE_P(Objects, SolidFilter, testing::ValuesIn(filtered_objects),
                         [](const auto& object) { return object.param.name; });

}  // namespace
}  // namespace wfrt
