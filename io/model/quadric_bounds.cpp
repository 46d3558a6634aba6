#include "io/model/quadric_bounds.h"

namespace wfrt {
namespace {

// The quadric q(map(p)).
QuadricShape composed(const QuadricShape& q, const Affine3d& map) {
  const Vec3d x = q.quadratic_gradient(map.x), y = q.quadratic_gradient(map.y), z = q.quadratic_gradient(map.z);
  return {.squares = Vec3d{dot(x, map.x), dot(y, map.y), dot(z, map.z)} * 0.5,
          .mixed = {dot(x, map.y), dot(x, map.z), dot(y, map.z)},
          .linear = map.transposed(q.quadratic_gradient(map.offset) + q.linear),
          .constant = q.value(map.offset)};
}

// The least of a x^2 + b x between two ends, which may be infinite.
double least_of_parabola(double a, double b, double low, double high) {
  if (a == 0) return b == 0 ? 0 : b * (b > 0 ? low : high);
  const auto at = [&](double x) { return (a * x + b) * x; };
  return a > 0 ? at(clamp(-b / (2 * a), low, high)) : min(at(low), at(high));
}

// Shrinks the box about the points where the quadric is not positive: each axis's own terms can be at most the
// opposite of the least that the others add.
Bounds3d shrunk_to_negative(const QuadricShape& q, Bounds3d box) {
  const Vec3d reach = max(abs(box.low), abs(box.high));
  const auto least_product = [](double factor, double a, double b) {
    return factor == 0 || a == 0 || b == 0 ? 0 : -std::abs(factor) * a * b;
  };
  const double shared = q.constant + least_product(q.mixed.x, reach.x, reach.y) +
                        least_product(q.mixed.y, reach.x, reach.z) + least_product(q.mixed.z, reach.y, reach.z);
  for (int axis = 0; axis < 3 && !box.empty(); ++axis) {
    double rest = shared;
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
      rest += least_of_parabola(q.squares[other], q.linear[other], box.low[other], box.high[other]);
    }
    if (!std::isfinite(rest)) continue;
    rest -= face_tolerance;
    const double a = q.squares[axis], b = q.linear[axis];
    double &low = box.low.at(axis), &high = box.high.at(axis);
    const Roots<2> roots = quadratic_roots(a, b / 2, rest);
    if (roots.count == 0) {
      if (a > 0 || (a == 0 && rest > 0)) return {};
    } else if (a >= 0) {
      if (a > 0 || b < 0) low = max(low, roots.x[0]);
      if (a > 0 || b > 0) high = min(high, roots.x[roots.count - 1]);
    } else {
      if (low > roots.x[0]) low = max(low, roots.x[1]);
      if (high < roots.x[1]) high = min(high, roots.x[0]);
    }
  }
  return box;
}

Bounds3d shrunk_to_side(const QuadricShape& q, Side side, Bounds3d box) {
  if (side != Side::outside && !box.empty()) box = shrunk_to_negative(q, box);
  if (side == Side::inside || box.empty()) return box;
  return shrunk_to_negative({.squares = -q.squares, .mixed = -q.mixed, .linear = -q.linear, .constant = -q.constant},
                            box);
}

}  // namespace

Bounds3d quadric_bounds(const QuadricShape& quadric, Side side, const Affine3d& to_world, const Bounds3d& within) {
  // Its own space often has no mixed terms, and the other has the tighter box.
  const Affine3d back = to_world.inverse();
  const Bounds3d own = shrunk_to_side(quadric, side, transformed(within, back));
  return shrunk_to_side(composed(quadric, back), side, transformed(own, to_world).overlap(within));
}

}  // namespace wfrt
