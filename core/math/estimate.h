// Single-precision numbers that carry a bound on their error, for floating-point filters. The method is running error
// analysis, as in Higham, "Accuracy and Stability of Numerical Algorithms".
//
// Overflow and division by what may be zero give an infinite or NaN bound, which leaves every comparison in doubt.
#pragma once

#include "core/base/intrinsics.h"
#include "core/math/transform.h"
#include "core/math/verdict.h"

namespace wfrt {

struct Estimate {
  // The relative error of one operation, and a sixteenth more for the rounding of the bounds themselves.
  static constexpr float rounding = 0x1.1p-24F;
  // The absolute error of one that underflows, with much room.
  static constexpr float underflow = 1e-30F;

  float value, error;  // the true number is at most `error` from `value`

  WFRT_INLINE constexpr Estimate(float near = 0, float bound = 0) : value(near), error(bound) {}
  WFRT_INLINE static Estimate of(double exact) { return rounded(static_cast<float>(exact), underflow); }
  WFRT_INLINE static Estimate unknown() { return {0, infinity}; }
  // The result of an operation, whose operands' errors have moved it by at most `carried`.
  WFRT_INLINE static Estimate rounded(float result, float carried) {
    return {result, multiply_add(abs(result), rounding, carried)};
  }

  // These round too, but rounding never reverses the order of two numbers.
  WFRT_INLINE float low() const { return value - error; }
  WFRT_INLINE float high() const { return value + error; }
  WFRT_INLINE Estimate widened(float more) const { return {value, error + more}; }

  // Equal numbers are always in doubt, so these serve for <= and >= too.
  WFRT_INLINE friend Verdict operator<(Estimate a, Estimate b) { return {a.high() < b.low(), !(a.low() > b.high())}; }
  WFRT_INLINE friend Verdict operator>(Estimate a, Estimate b) { return b < a; }

  WFRT_INLINE friend Estimate operator-(Estimate a) { return {-a.value, a.error}; }
  WFRT_INLINE friend Estimate operator+(Estimate a, Estimate b) {
    return rounded(a.value + b.value, a.error + b.error);
  }
  WFRT_INLINE friend Estimate operator-(Estimate a, Estimate b) {
    return rounded(a.value - b.value, a.error + b.error);
  }
  WFRT_INLINE friend Estimate operator*(Estimate a, Estimate b) {
    return rounded(a.value * b.value,
                   multiply_add(abs(a.value) + a.error, b.error, multiply_add(abs(b.value), a.error, underflow)));
  }
  WFRT_INLINE friend Estimate reciprocal(Estimate a) {
    // Up to a share of a half, 1 / (1 - share) is at most 1 + 2 share.
    const float result = 1 / a.value, share = a.error * abs(result);
    return share < 0.5F ? rounded(result, multiply_add(abs(result) * share, 1 + 2 * share, underflow)) : unknown();
  }
  // Of a true number that is not negative.
  WFRT_INLINE friend Estimate sqrt(Estimate a) {
    const float result = std::sqrt(a.value);
    return rounded(result, a.error / result + underflow);
  }
  WFRT_INLINE friend Estimate max(Estimate a, Estimate b) {
    const Verdict less = a < b;
    return less.surely ? b : !less.possibly ? a : Estimate{greater(a.value, b.value), a.error + b.error};
  }
  WFRT_INLINE friend Estimate min(Estimate a, Estimate b) { return -max(-a, -b); }
};

using Estimate3 = Vec3<Estimate>;

WFRT_INLINE Estimate3 estimate_of(Vec3d exact) {
  return {Estimate::of(exact.x), Estimate::of(exact.y), Estimate::of(exact.z)};
}

WFRT_INLINE Verdict lies_between(const Estimate3& p, const Estimate3& low, const Estimate3& high) {
  return p.x > low.x && p.x < high.x && p.y > low.y && p.y < high.y && p.z > low.z && p.z < high.z;
}

// The image of a point under the map of doubles that `map` is rounded from.
WFRT_INLINE Estimate3 estimate_image(const Affine3f& map, const Estimate3& p) {
  // A term is rounded five times: in the map, as a product, and in three sums.
  constexpr float rounding = 5 * Estimate::rounding;
  const auto doubt = [](Estimate e) { return multiply_add(abs(e.value), rounding, e.error); };
  const auto row = [&](float x, float y, float z, float offset) {
    const float least = multiply_add(abs(offset), rounding, Estimate::underflow);
    return Estimate{
        multiply_add(x, p.x.value, multiply_add(y, p.y.value, multiply_add(z, p.z.value, offset))),
        multiply_add(abs(x), doubt(p.x), multiply_add(abs(y), doubt(p.y), multiply_add(abs(z), doubt(p.z), least)))};
  };
  return {row(map.x.x, map.y.x, map.z.x, map.offset.x), row(map.x.y, map.y.y, map.z.y, map.offset.y),
          row(map.x.z, map.y.z, map.z.z, map.offset.z)};
}

}  // namespace wfrt
