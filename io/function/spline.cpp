#include "io/function/spline.h"

#include <algorithm>

namespace wfrt {

void Spline::prepare() {
  std::stable_sort(knots.begin(), knots.end(), [](const auto& a, const auto& b) { return a.time < b.time; });
  const auto same_time = [](const auto& a, const auto& b) { return a.time == b.time; };
  knots.erase(knots.begin(), std::unique(knots.rbegin(), knots.rend(), same_time).base());

  // The tridiagonal system of a natural spline, by elimination and back substitution.
  const std::size_t last = knots.size() - 1;
  std::vector<double> upper(knots.size());
  for (int c = 0; c < size; ++c) {
    knots[0].curvature[c] = knots[last].curvature[c] = 0;
    for (std::size_t i = 1; i < last; ++i) {
      const SplineKnot &before = knots[i - 1], &after = knots[i + 1];
      SplineKnot& knot = knots[i];
      const double left = knot.time - before.time, right = after.time - knot.time;
      const double turn = (after.value[c] - knot.value[c]) / right - (knot.value[c] - before.value[c]) / left;
      const double pivot = 2 * (left + right) - left * upper[i - 1];
      upper[i] = right / pivot;
      knot.curvature[c] = (6 * turn - left * before.curvature[c]) / pivot;
    }
    for (std::size_t i = last; i-- > 1;) knots[i].curvature[c] -= upper[i] * knots[i + 1].curvature[c];
  }
}

}  // namespace wfrt
