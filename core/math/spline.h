#pragma once

#include <array>

#include "core/base/tables.h"

namespace wfrt {

enum class SplineKind : std::uint8_t { linear, quadratic, cubic, natural };

struct SplineKnot {
  double time = 0;
  std::array<double, 5> value{};
  std::array<double, 5> curvature{};  // the natural spline's second derivative
};

// One component of the curve through knots in rising order of time. Beyond its ends it stays there; a cubic spline
// ends at its second and its last but one knot.
WFRT_HD_NOINLINE double spline_at(Span<SplineKnot> knots, SplineKind kind, double time, int component);

}  // namespace wfrt
