#pragma once

#include <vector>

#include "core/math/spline.h"

namespace wfrt {

struct Spline {
  SplineKind kind = SplineKind::linear;
  int size = 2;  // the components of its points
  std::vector<SplineKnot> knots;

  // Sorts the knots, keeps the last of those with the same time, and works out their curvatures.
  void prepare();
};

}  // namespace wfrt
