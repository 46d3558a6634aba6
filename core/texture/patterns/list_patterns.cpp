// The patterns that give a place in a list.
#include "core/math/periodic.h"
#include "core/texture/patterns/pattern.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// A whole number modulo `count`. NaN gives 0.
WFRT_INLINE Int place_among(Double whole, int count) {
  return Int(min(max(Double(0), modulo(whole, count)), count - 1.0));
}

}  // namespace

WFRT_HD_NOINLINE Int brick_index(const BrickParameters& brick, const Double3& point) {
  const Double3 q = (point + Vec3d::all(brick.mortar + cell_nudge)) / brick.size;
  const Vec3d joint = Vec3d::all(brick.mortar) / brick.size;
  const Double shift = select(frac(q.y * 0.5) <= 0.5, 0.0, 0.5);
  return select(frac(q.y) <= joint.y || frac(q.x + shift) <= joint.x || frac(q.z + 0.5 - shift) <= joint.z, 0, 1);
}

// The centres form two rectangular grids; the nearer of their nearest points wins.
WFRT_HD_NOINLINE Int hexagon_index(const Double3& point) {
  constexpr double row_height = 0.866025404;
  const Double column = point.x / 1.5, row = point.z / row_height;
  const auto distance = [&](Double i, Double k) { return square((column - i) * 1.5) + square((row - k) * row_height); };
  const Double even_i = 2 * floor(column * 0.5 + 0.5), even_k = 2 * floor(row * 0.5 + 0.5);
  const Double odd_i = 2 * floor(column * 0.5) + 1, odd_k = 2 * floor(row * 0.5) + 1;
  return place_among(-select(distance(even_i, even_k) <= distance(odd_i, odd_k), even_k, odd_k), 3);
}

WFRT_HD_NOINLINE Int square_index(const Double3& point) {
  const Int z = Int(wrap_to_uint(floor(point.z)) & 1U);
  return select(has_flag(wrap_to_uint(floor(point.x)), 1), 3 - z, z);
}

WFRT_HD_NOINLINE Int triangular_index(const Double3& point) {
  constexpr double sqrt_3 = 1.7320508075688772;
  const Double height = frac(point.z / sqrt_3), lean = min(height, 1 - height);
  const Double left = floor(point.x - lean), right = floor(point.x + lean);
  const Int index = place_among(select(left == right, -2 * left, 2 * right + 1), 6);
  return select(height < 0.5, index, 5 - index);
}

WFRT_HD_NOINLINE Int cube_face_index(const Double3& point) {
  const Double reach = max_component(abs(point));
  Int index = 5;
  for (int face = 4; face >= 0; --face)
    index = select((face < 3 ? point[face] : -point[face - 3]) == reach, face, index);
  return index;
}

}  // namespace wfrt::inline WFRT_TARGET
