// Penrose's tilings by kites and darts, and by rhombs. Each tile is two mirrored Robinson triangles. A triangle large
// enough to hold the point is split again and again, turn about into those of the one tiling and of the other.
#include "core/texture/patterns/single_point.h"
#include "core/texture/patterns/tiling.h"

namespace wfrt {
namespace {

constexpr double golden_ratio = 1.618033988749895;

// From `a` to `b` runs the tile's axis, or in a thin rhomb one of its sides.
struct HalfTile {
  Vec2d a, b, c;
  bool second_kind;  // a dart or a thin rhomb

  WFRT_HD Vec2d cut() const { return a + (b - a) * (1 / golden_ratio); }
};

WFRT_HD inline double offset_from_line(Vec2d p, Vec2d from, Vec2d to) {
  return (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
}

WFRT_HD inline double distance_from_line(Vec2d p, Vec2d from, Vec2d to) {
  return std::abs(offset_from_line(p, from, to)) / std::sqrt(square(to.x - from.x) + square(to.y - from.y));
}

WFRT_HD inline bool before_cut(const HalfTile& t, Vec2d p) {
  return offset_from_line(p, t.c, t.cut()) * offset_from_line(t.a, t.c, t.cut()) > 0;
}

WFRT_HD inline HalfTile rhomb_within(const HalfTile& t, Vec2d p) {
  if (t.second_kind) return {t.a, t.c, t.b, false};
  return before_cut(t, p) ? HalfTile{t.c, t.a, t.cut(), false} : HalfTile{t.c, t.cut(), t.b, true};
}

WFRT_HD inline HalfTile kite_or_dart_within(const HalfTile& t, Vec2d p) {
  if (t.second_kind) return {t.a, t.b, t.c, false};
  return before_cut(t, p) ? HalfTile{t.a, t.c, t.cut(), false} : HalfTile{t.b, t.cut(), t.c, true};
}

}  // namespace

WFRT_HD_NOINLINE float penrose_value(bool rhombs, Vec3d point) {
  // Both have the symmetry of a pentagon about the origin.
  const double radius = std::sqrt(point.x * point.x + point.z * point.z);
  const double turn = triangle_wave(5 * turn_of(point.x, point.z)) / 10;
  const Vec2d p{radius * std::cos(2 * pi * turn), radius * std::sin(2 * pi * turn)};

  // The middle looks the same again after four rounds.
  int rounds = rhombs ? 1 : 0;
  double size = rhombs ? golden_ratio : 1;
  for (; size * 0.95 < radius && rounds < 100; rounds += 4) size *= square(square(golden_ratio));
  HalfTile t{{}, {size, 0}, Vec2d{golden_ratio / 2, 0.5877852522924731} * size, false};
  for (int round = 0; round < rounds; ++round) {
    t = rhomb_within(t, p);
    if (!rhombs || round + 1 < rounds) t = kite_or_dart_within(t, p);
  }
  const double depth =
      min(distance_from_line(p, t.a, t.c), distance_from_line(p, t.b, rhombs && t.second_kind ? t.a : t.c));
  return tile_value(t.second_kind ? 1 : 0, static_cast<float>(depth / (rhombs ? 0.2915 : 0.2242)), 2);
}

}  // namespace wfrt
