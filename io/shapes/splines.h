// The cubics, over 0 to 1, of the splines that shapes are drawn with.
#pragma once

#include "core/math/roots.h"

namespace wfrt {

enum class CurveKind { linear, quadratic, cubic, bezier, b_spline };

// How many control values one segment takes.
constexpr int control_count(CurveKind kind) {
  return kind == CurveKind::linear ? 2 : kind == CurveKind::quadratic ? 3 : 4;
}

// A quadratic or cubic segment runs from the second value to the third. Values that it does not take are ignored.
inline Polynomial<3> spline_segment(CurveKind kind, double a, double b, double c, double d) {
  switch (kind) {
    case CurveKind::linear: return {{a, b - a}};
    case CurveKind::quadratic: return {{b, (c - a) / 2, (a + c) / 2 - b}};
    case CurveKind::cubic: return {{b, (c - a) / 2, a - 2.5 * b + 2 * c - d / 2, (d - a) / 2 + 1.5 * (b - c)}};
    case CurveKind::bezier: return {{a, 3 * (b - a), 3 * (a + c - 2 * b), d - a + 3 * (b - c)}};
    case CurveKind::b_spline: return {{(a + 4 * b + c) / 6, (c - a) / 2, (a + c) / 2 - b, (d - a) / 6 + (b - c) / 2}};
  }
  return {};
}

// `value(i)` gives the segment's control value i.
template <class Value>
Polynomial<3> spline_segment(CurveKind kind, Value&& value) {
  const int last = control_count(kind) - 1;
  return spline_segment(kind, value(0), value(1), value(min(2, last)), value(last));
}

}  // namespace wfrt
