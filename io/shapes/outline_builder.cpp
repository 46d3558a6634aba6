#include "io/shapes/outline_builder.h"

#include <algorithm>

#include "io/model/part_tree.h"

namespace wfrt {

void OutlineBuilder::add(CurveKind kind, const Vec2d* points, Vec2d shift) {
  const Polynomial<3> x = spline_segment(kind, [&](int i) { return points[i].x; });
  const Polynomial<3> y = spline_segment(kind, [&](int i) { return points[i].y; });
  const Vec2d end = points[kind == CurveKind::linear ? 1 : kind == CurveKind::bezier ? 3 : 2];

  Vector<double> cuts{1};
  const auto cut_at = [&](const auto& roots) {
    for (const double u : roots) {
      if (u > 1e-7 && u < 1 - 1e-7) cuts.push_back(u);
    }
  };
  for (const Polynomial<3>& p : {x, y}) cut_at(quadratic_roots(3 * p.c[3], p.c[2], p.c[1]));
  if (fold_) cut_at(unit_roots(x));
  std::sort(cuts.begin(), cuts.end());

  double from = 0;
  for (const double to : cuts) {
    OutlinePiece piece{x.over(from, to - from), y.over(from, to - from), to == 1 ? end : Vec2d{x(to), y(to)},
                       Vec2d{mix(shift.x, shift.y, from), mix(shift.x, shift.y, to)}};
    if (fold_ && piece.x(0.5) < 0) {
      piece.x = piece.x * -1;
      piece.end.x = -piece.end.x;
    }
    if (piece.start() != piece.end) pieces_.push_back(piece);
    from = to;
  }
}

void OutlineBuilder::add_line(Vec2d from, Vec2d to) {
  const Vec2d ends[] = {from, to};
  add(CurveKind::linear, ends);
}

Outline OutlineBuilder::write(PackedShape& shape, double low, double high) const {
  Vector<Bounds3d> boxes(pieces_.size());
  Bounds3d all;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    boxes[i].add(Vec3d{pieces_[i].start().x, pieces_[i].start().y, low});
    boxes[i].add(Vec3d{pieces_[i].end.x, pieces_[i].end.y, high});
    all.add(boxes[i]);
  }
  shape.set_solid_bounds(all);
  return {shape.add_array(pieces_), shape.add_array(build_part_tree(boxes))};
}

}  // namespace wfrt
