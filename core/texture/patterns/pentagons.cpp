// Penrose's tiling by pentagons, stars, boats and diamonds, by de Bruijn's projection of a lattice of five dimensions.
// A lattice point belongs to the tiling if its shadow on a second plane falls within a window. Those whose coordinates
// sum to 0 or 1 are then the centres of pentagons, and those that sum to -1 or 2 lie in the gaps between them.
#include "core/texture/patterns/tiling.h"

namespace wfrt {
namespace {

// A fifth of a turn apart, from x.
WFRT_HD inline Vec2d pentagon_axis(int k) {
  constexpr double cos_36 = 0.8090169943749475, cos_72 = cos_36 - 0.5, sin_36 = 0.5877852522924731,
                   sin_72 = 0.9510565162951535;
  const Vec2d axes[] = {{1, 0}, {cos_72, sin_72}, {-cos_36, sin_36}, {-cos_36, -sin_36}, {cos_72, -sin_72}};
  return axes[k % 5];
}

// The apothem of the pentagon about the origin that reaches to `p`, and whose sides face along the axes.
WFRT_HD inline double pentagon_reach(Vec2d p) {
  double reach = 0;
  WFRT_UNROLL
  for (int k = 0; k < 5; ++k) reach = max(reach, p.x * pentagon_axis(k).x + p.y * pentagon_axis(k).y);
  return reach;
}

struct LatticePoint {
  Vec2d place, shadow;
  int sum = 0;

  WFRT_HD LatticePoint moved(int k, int steps) const {
    return {place + pentagon_axis(k) * steps, shadow + pentagon_axis(2 * k) * steps, sum + steps};
  }
  WFRT_HD bool is_centre() const { return sum == 0 || sum == 1; }
  WFRT_HD bool belongs() const {
    if (sum < -1 || sum > 2) return false;
    return pentagon_reach(shadow * (sum % 2 == 0 ? 1 : -1)) < (is_centre() ? 1.3090169943749475 : 0.8090169943749475);
  }
  // The pentagons that share a side with this one, or that have a corner in this gap.
  WFRT_HD int pentagons_about() const {
    int count = 0;
    for (int k = 0; k < 5; ++k) count += moved(k, sum <= 0 ? 1 : -1).belongs() ? 1 : 0;
    return count;
  }
};

}  // namespace

WFRT_HD_NOINLINE float pentagons_value(Vec3d point) {
  // The unit is the distance between two centres, for pentagons with sides of 1.
  constexpr double unit = 1.3763819204711736, bevel = 0.2915 / unit;
  const Vec2d p = Vec2d{point.x, point.z} * (1 / unit);
  if (!(std::abs(p.x) + std::abs(p.y) < 1e8)) return 0;

  // Every lattice point near `p` is within a step of this one along each axis.
  LatticePoint middle;
  for (int k = 0; k < 5; ++k) {
    const Vec2d axis = pentagon_axis(k);
    middle = middle.moved(k, static_cast<int>(std::floor(0.4 * (p.x * axis.x + p.y * axis.y) + 0.6)));
  }
  LatticePoint pentagon, gap;
  double reach = infinity, to_gap = infinity;
  for (int choice = 0; choice < 3 * 3 * 3 * 3 * 3; ++choice) {
    LatticePoint near = middle;
    WFRT_UNROLL
    for (int k = 0, rest = choice; k < 5; ++k, rest /= 3) near = near.moved(k, rest % 3 - 1);
    const Vec2d offset = p - near.place;
    if (max(std::abs(offset.x), std::abs(offset.y)) > 1.25 || !near.belongs()) continue;
    const double distance =
        near.is_centre() ? pentagon_reach(offset * (near.sum == 0 ? 1 : -1)) : square(offset.x) + square(offset.y);
    if (distance >= (near.is_centre() ? reach : to_gap)) continue;
    (near.is_centre() ? reach : to_gap) = distance;
    (near.is_centre() ? pentagon : gap) = near;
  }
  const int type = reach <= 0.5 ? (pentagon.pentagons_about() - 1) % 4 : 8 - gap.pentagons_about();
  return tile_value(static_cast<float>(type), static_cast<float>(std::abs(reach - 0.5) / bevel), 6);
}

}  // namespace wfrt
