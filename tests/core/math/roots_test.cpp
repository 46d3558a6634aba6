#include "core/math/roots.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "io/model/part_tree.h"

namespace wfrt {
namespace {

Polynomial<1> factor_at(double root) { return {{-root, 1}}; }

TEST(Roots, FindsThoseOfAProductOfKnownFactors) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    double r[6];
    for (int i = 0; i < 6; ++i) r[i] = (i + static_cast<double>(random() % 900) / 1000) / 3 - 0.4505;
    const auto roots = unit_roots(factor_at(r[0]) * factor_at(r[1]) * factor_at(r[2]) * factor_at(r[3]) *
                                  factor_at(r[4]) * factor_at(r[5]));
    int found = 0;
    for (const double root : r) {
      if (root < 0 || root > 1) continue;
      ASSERT_LT(found, roots.count);
      ASSERT_NEAR(roots.x[found++], root, 1e-11);
    }
    ASSERT_EQ(found, roots.count);
  }
}

TEST(Roots, PartsACloseRealPairFromACloseComplexOne) {
  const Polynomial<2> far{{1, 0, 1}}, touching = factor_at(0.3) * factor_at(0.3);
  const auto roots = unit_roots((touching - 1e-12) * far);
  ASSERT_EQ(roots.count, 2);
  EXPECT_NEAR(roots.x[0], 0.3 - 1e-6, 1e-9);
  EXPECT_NEAR(roots.x[1], 0.3 + 1e-6, 1e-9);
  EXPECT_EQ(unit_roots((touching + 1e-12) * far).count, 0);
}

TEST(Roots, CopesWithVanishingAndUndefinedCoefficients) {
  EXPECT_DOUBLE_EQ(unit_roots(Polynomial<4>{{-1, 4}}).x[0], 0.25);
  EXPECT_EQ(unit_roots(Polynomial<4>{}).count, 0);
  EXPECT_EQ(unit_roots(Polynomial<3>{{std::nan(""), 1, 1, 1}}).count, 0);
  ASSERT_EQ(quadratic_roots(0, 1, -3).count, 1);
  EXPECT_EQ(quadratic_roots(0, 1, -3).x[0], 1.5);
}

TEST(PartTree, VisitsFewOfManyPartsAndMissesNone) {
  Vector<Bounds3d> boxes;
  for (int x = 0; x < 100; ++x) {
    for (int y = 0; y < 100; ++y) boxes.push_back({{x + 0.1, y + 0.1, 0}, {x + 0.9, y + 0.9, 0}});
  }
  const Vector<PartNode> tree = build_part_tree(boxes);
  Vector<Index> visited;
  const auto visit = [&](Index part) { visited.push_back(part); };
  for_each_part_at(span_of(tree), {12.5, 34.5, 0}, visit);
  for_each_part_along(span_of(tree), ShapeRay{{56.5, 7.5, -1}, {0, 0, 1}, 0, 5}, visit);
  for_each_part_along(span_of(tree), ShapeRay{{3.5, 3, 0}, {0, -1, 0}, 0, 5}, visit);
  EXPECT_EQ(visited, (Vector<Index>{1234, 5607, 302, 301, 300}));
}

TEST(PartTree, StaysShallowForCoincidentAndWidelySpreadParts) {
  Vector<Bounds3d> boxes(1000, Bounds3d{{}, {1, 1, 1}});
  for (int i = 0; i < 110; ++i) boxes.push_back({{}, Vec3d::all(std::ldexp(1.0, i))});
  const Vector<PartNode> tree = build_part_tree(boxes);
  Vector<int> depths(tree.size(), 1);
  for (std::size_t i = 0; i < tree.size(); ++i) {
    for (const Index child : tree[i].child) {
      if ((child & part_bit) == 0) depths[child] = depths[i] + 1;
    }
  }
  EXPECT_LE(*std::max_element(depths.begin(), depths.end()), max_part_depth);
  std::size_t count = 0;
  for_each_part_at(span_of(tree), {0.5, 0.5, 0.5}, [&](Index) { ++count; });
  EXPECT_EQ(count, boxes.size());
}

}  // namespace
}  // namespace wfrt
