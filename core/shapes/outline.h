// Curves in a plane, as prisms, text, polygons and lathes use them.
#pragma once

#include "core/shapes/part_tree.h"
#include "core/shapes/record.h"
#include "core/shapes/roots.h"

namespace wfrt {

// A cubic over 0 to 1 along which neither x nor y turns back, so that its ends give its bounds.
struct OutlinePiece {
  Polynomial<3> x, y;
  Vec2d end;    // to the bit where the next piece starts
  Vec2d place;  // of its ends along the whole outline, from 0 to 1

  WFRT_HD Vec2d start() const { return {x.c[0], y.c[0]}; }
  WFRT_HD bool straight() const { return x.c[2] == 0 && x.c[3] == 0 && y.c[2] == 0 && y.c[3] == 0; }

  // Where dot(weights, piece) = dot(weights, point), for weights along which the piece does not turn back.
  WFRT_HD double parameter_at(Vec2d point, Vec2d weights) const {
    const Polynomial<3> gap = (x - point.x) * weights.x + (y - point.y) * weights.y;
    const double first = gap.c[0], last = gap(1);
    if ((first < 0) == (last < 0)) return std::abs(first) < std::abs(last) ? 0 : 1;
    if (straight()) return first / (first - last);
    const Polynomial<2> slope = gap.derivative();
    return root_between([&](double u) { return ValueAndSlope{gap(u), slope(u)}; }, 0, 1, first, last);
  }
  WFRT_HD double parameter_of(Vec2d point) const { return parameter_at(point, end - start()); }

  // Points to the right of the direction of travel.
  WFRT_HD Vec2d normal_at(Vec2d point) const {
    // The very ends may have no tangent.
    const double u = straight() ? 0 : clamp(parameter_of(point), 1e-6, 1 - 1e-6);
    return {y.derivative()(u), -x.derivative()(u)};
  }

  // Whether the half-line from the point towards +x crosses it.
  WFRT_HD bool passes_right_of(Vec2d point) const {
    if ((y.c[0] <= point.y) == (end.y <= point.y) || max(x.c[0], end.x) < point.x) return false;
    return min(x.c[0], end.x) > point.x || x(parameter_at(point, {0, 1})) >= point.x;
  }
};

struct Outline {
  RecordArray<OutlinePiece> pieces;
  RecordArray<PartNode> tree;  // the x and y of its boxes hold the pieces

  // By the even-odd rule.
  template <class Record>
  WFRT_HD bool holds(const Record& record, Vec2d point) const {
    const Span<OutlinePiece> all = items_of(record, pieces);
    bool odd = false;
    for_each_part_where(
        items_of(record, tree),
        [&](const Bounds3f& box) { return box.low.y <= point.y && point.y <= box.high.y && point.x <= box.high.x; },
        [&](Index i) { odd = odd != all[i].passes_right_of(point); });
    return odd;
  }
};

}  // namespace wfrt
