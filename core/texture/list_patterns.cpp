// The patterns that give a place in a list.
#include "core/texture/evaluation.h"

namespace wfrt {
namespace {

WFRT_HD inline int checker_index(Vec3d point) {
  const Vec3d cell = floor(point + Vec3d::all(cell_nudge));
  return static_cast<int>(wrapped(cell.x + cell.y + cell.z) % 2);
}

WFRT_HD inline int brick_index(const BrickParameters& brick, Vec3d point) {
  const Vec3d q = (point + Vec3d::all(brick.mortar + cell_nudge)) / brick.size;
  const Vec3d joint = Vec3d::all(brick.mortar) / brick.size;
  const double shift = frac(q.y / 2) <= 0.5 ? 0 : 0.5;
  return frac(q.y) <= joint.y || frac(q.x + shift) <= joint.x || frac(q.z + 0.5 - shift) <= joint.z ? 0 : 1;
}

// The centres form two rectangular grids; the nearer of their nearest points wins.
WFRT_HD inline int hexagon_index(Vec3d point) {
  constexpr double row_height = 0.866025404;
  const double column = point.x / 1.5, row = point.z / row_height;
  const auto distance = [&](double i, double k) { return square((column - i) * 1.5) + square((row - k) * row_height); };
  const double even_i = 2 * std::floor(column / 2 + 0.5), even_k = 2 * std::floor(row / 2 + 0.5);
  const double odd_i = 2 * std::floor(column / 2) + 1, odd_k = 2 * std::floor(row / 2) + 1;
  const double k = distance(even_i, even_k) <= distance(odd_i, odd_k) ? even_k : odd_k;
  return static_cast<int>(wrapped(modulo(-k, 3)) % 3);
}

WFRT_HD inline int square_index(Vec3d point) {
  const Index x = wrapped(std::floor(point.x)) % 2, z = wrapped(std::floor(point.z)) % 2;
  return static_cast<int>(x == 0 ? z : 3 - z);
}

WFRT_HD inline int triangular_index(Vec3d point) {
  const double height = frac(point.z / 1.7320508075688772), lean = min(height, 1 - height);
  const double left = std::floor(point.x - lean), right = std::floor(point.x + lean);
  const int index = static_cast<int>(wrapped(modulo(left == right ? -2 * left : 2 * right + 1, 6)) % 6);
  return height < 0.5 ? index : 5 - index;
}

WFRT_HD inline int cube_face_index(Vec3d point) {
  const double reach = largest(abs(point));
  for (int face = 0; face < 5; ++face) {
    if ((face < 3 ? point[face] : -point[face - 3]) == reach) return face;
  }
  return 5;
}

}  // namespace

WFRT_OUTLINE int list_index(const Pattern& pattern, const Vec3d& point) {
  switch (pattern.kind) {
    case PatternKind::brick: return brick_index(pattern.parameters.as<BrickParameters>(), point);
    case PatternKind::checker: return checker_index(point);
    case PatternKind::cubic: return cube_face_index(point);
    case PatternKind::hexagon: return hexagon_index(point);
    case PatternKind::square: return square_index(point);
    case PatternKind::triangular: return triangular_index(point);
    default: return 0;
  }
}

}  // namespace wfrt
