#include "core/math/fast_math.h"

#include <gtest/gtest.h>

namespace wfrt {
namespace {

TEST(FastMath, PowersMatchTheLibrarys) {
  for (const float exponent : {0.01F, 0.4F, 1.0F, 7.0F, 40.0F, 1e4F}) {
    for (int i = 1; i <= 2000; ++i) {
      const float x = exponent > 100 ? 1 - static_cast<float>(i) * 1e-6F : static_cast<float>(i) / 1000;
      const double exact = std::pow(static_cast<double>(x), exponent);
      ASSERT_NEAR(fast_pow(x, exponent), exact, exact * 1e-5 + 1e-15) << x << " ^ " << exponent;
    }
  }
  EXPECT_EQ(fast_pow(0.0F, 0.01F), 0);
  EXPECT_EQ(fast_pow(-1.0F, 2), 0);
}

TEST(FastMath, AnglesMatchTheLibrarys) {
  for (int i = 0; i <= 1000; ++i) {
    const float x = static_cast<float>(i) / 1000, turns = 6 * x - 3;
    ASSERT_NEAR(fast_acos(x), std::acos(x), 7e-5);
    ASSERT_NEAR(cos_turns(turns), std::cos(2 * pi * turns), 5e-6);
  }
}

}  // namespace
}  // namespace wfrt
