#include "core/math/estimate.h"

#include <gtest/gtest.h>

#include <random>

namespace wfrt {
namespace {

// Chains of operations on numbers that lie at the very ends of their bounds, beside the same in long doubles.
TEST(Estimate, HoldsTheTrueNumber) {
  std::mt19937 random(14);
  const auto draw = [&](int orders) {
    return std::ldexp(static_cast<float>(random() % 2000001) / 1e6F - 1,
                      static_cast<int>(random() % orders) - orders / 2);
  };
  int finite = 0;
  for (int chain = 0; chain < 20000; ++chain) {
    Estimate estimate = draw(8);
    long double truth = estimate.value;
    for (int step = 0; step < 6; ++step) {
      const float value = draw(chain % 10 == 0 ? 200 : 8), error = chain % 2 == 0 ? 0 : abs(value * draw(30)) * 1e-4F;
      // Bounds come from operations, which leave some room.
      const Estimate other{value, error * 1.01F};
      const long double exact = static_cast<long double>(value) + (random() % 2 == 0 ? error : -error);
      const auto take = [&](Estimate new_estimate, long double new_truth) {
        estimate = new_estimate;
        truth = new_truth;
      };
      switch (random() % 6) {
        case 0: take(estimate + other, truth + exact); break;
        case 1: take(estimate - other, truth - exact); break;
        case 2: take(estimate * other, truth * exact); break;
        case 3: take(other * reciprocal(estimate), exact / truth); break;
        case 4: take(sqrt(estimate * estimate), std::abs(truth)); break;
        default: take(max(estimate, other), std::max(truth, exact)); break;
      }
      ASSERT_FALSE(std::abs(truth - estimate.value) > estimate.error) << "chain " << chain << ", step " << step;
    }
    finite += estimate.error < infinity ? 1 : 0;
  }
  EXPECT_GT(finite, 18000);
}

TEST(Estimate, ComparesOnlyWhatItKnows) {
  EXPECT_TRUE((Estimate(1, 0.4F) < Estimate(2, 0.4F)).surely);
  EXPECT_FALSE((Estimate(2, 0.4F) < Estimate(1, 0.4F)).possibly);
  EXPECT_TRUE((Estimate(1, 0.6F) < Estimate(2, 0.6F)).in_doubt());
  EXPECT_TRUE((Estimate(1) < Estimate(1)).in_doubt());
  EXPECT_TRUE((reciprocal(Estimate(1e-3F, 2e-3F)) > 0).in_doubt());
  EXPECT_TRUE((Estimate(1e30F) * Estimate(1e30F) > 0).in_doubt());
  EXPECT_TRUE((sqrt(Estimate(-1e-9F, 1e-6F)) < 1).in_doubt());
}

}  // namespace
}  // namespace wfrt
