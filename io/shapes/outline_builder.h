#pragma once

#include "core/shapes/outline.h"
#include "io/model/shape.h"
#include "io/shapes/splines.h"

namespace wfrt {

class OutlineBuilder {
 public:
  OutlineBuilder() = default;
  // For a lathe, whose x is a radius, `fold` mirrors what lies at negative x.
  explicit OutlineBuilder(bool fold) : fold_(fold) {}

  // One segment, which takes control_count(kind) points.
  void add(CurveKind kind, const Vec2d* points, Vec2d shift = {});
  void add_line(Vec2d from, Vec2d to);

  // The boxes of the outline's tree, and the shape's bounds, reach from z = low to z = high.
  Outline write(PackedShape& shape, double low, double high) const;

 private:
  Vector<OutlinePiece> pieces_;
  bool fold_ = false;
};

}  // namespace wfrt
