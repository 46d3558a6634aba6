// Curves in a plane, as prisms, text, polygons and lathes use them. Real is double or Double.
#pragma once

#include "core/math/roots.h"
#include "core/shapes/part_tree.h"
#include "core/shapes/record.h"

namespace wfrt {

// A cubic over 0 to 1 along which neither x nor y turns back, so that its ends give its bounds.
struct OutlinePiece {
  Polynomial<3> x, y;
  Vec2d end;    // to the bit where the next piece starts
  Vec2d place;  // of its ends along the whole outline, from 0 to 1

  WFRT_HD Vec2d start() const { return {x.c[0], y.c[0]}; }
  WFRT_HD bool straight() const { return x.c[2] == 0 && x.c[3] == 0 && y.c[2] == 0 && y.c[3] == 0; }

  // Where dot(weights, piece) = dot(weights, point), for weights along which the piece does not turn back.
  template <class Real>
  WFRT_HD Real parameter_at(const Vec2<Real>& point, Vec2d weights, MaskOf<Real> active) const {
    const Polynomial<3> curve = x * weights.x + y * weights.y;
    const Real level = point.x * weights.x + point.y * weights.y;
    const Real first = curve.c[0] - level, last = curve(1.0) - level;
    const MaskOf<Real> between = (first < 0) != (last < 0);
    const auto gap = [&](Real u) {
      const ValueAndSlope<Real> here = evaluate_with_slope(curve.c, 3, u);
      return ValueAndSlope<Real>{here.value - level, here.slope};
    };
    return select(between, root_between<Real>(gap, 0, 1, first, last, active && between && !straight()),
                  select(abs(first) < abs(last), Real(0), Real(1)));
  }
  template <class Real>
  WFRT_HD Real parameter_of(const Vec2<Real>& point, MaskOf<Real> active) const {
    return parameter_at(point, end - start(), active);
  }

  // Points to the right of the direction of travel.
  template <class Real>
  WFRT_HD Vec2<Real> normal_at(const Vec2<Real>& point, MaskOf<Real> active) const {
    // The very ends may have no tangent.
    const Real u = straight() ? Real(0) : clamp(parameter_of(point, active), 1e-6, 1 - 1e-6);
    return {y.derivative()(u), -x.derivative()(u)};
  }

  // The active lanes in which the half-line from the point towards +x crosses it.
  template <class Real>
  WFRT_INLINE MaskOf<Real> passes_right_of(const Vec2<Real>& point, MaskOf<Real> active) const {
    active &= (y.c[0] <= point.y) != (end.y <= point.y) && point.x <= max(x.c[0], end.x);
    const MaskOf<Real> unsure = active && point.x >= min(x.c[0], end.x);
    if (any(unsure)) active &= !(unsure && x(parameter_at(point, {0, 1}, unsure)) < point.x);
    return active;
  }
};

struct Outline {
  RecordArray<OutlinePiece> pieces;
  RecordArray<PartNode> tree;  // the x and y of its boxes hold the pieces

  // The active lanes whose point is inside, by the even-odd rule.
  template <class Record, class Real>
  WFRT_HD_NOINLINE MaskOf<Real> contains(const Record& record, const Vec2<Real>& point, MaskOf<Real> active) const {
    using Rounded = LanesLike<Real, float>;
    const Span<OutlinePiece> all = items_of(record, pieces);
    const auto x = static_cast<Rounded>(point.x), y = static_cast<Rounded>(point.y);
    MaskOf<Real> odd = false;
    for_each_part_where(
        items_of(record, tree),
        [&](const Bounds3f& box) { return active && box.low.y <= y && y <= box.high.y && x <= box.high.x; },
        [&](Index i, MaskOf<Real> lanes) { odd = odd != all[i].passes_right_of(point, lanes); });
    return odd;
  }
};

}  // namespace wfrt
