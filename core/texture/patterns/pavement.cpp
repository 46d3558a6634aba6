// The value falls from 1 at a wall to 0 one bevel from it. Each corner of the point's cell adds what it knows.
#include "core/texture/patterns/pavement.h"

#include "core/texture/patterns/single_point.h"

namespace wfrt {
namespace {

// A corner of a cell, seen with the cell between the x axis and the lattice's next spoke.
struct PavementCorner {
  Vec2d point;
  int before = 0, after = 0;  // how many more cells about the corner lie between this one and a wall

  WFRT_HD int span() const { return before + 1 + after; }
};

WFRT_HD inline int walls_at(const PavementParameters& pavement, Vec2d at) {
  const double period = std::floor(at.y / pavement.height);
  const Index row = wrap_to_uint(at.y - period * pavement.height) % pavement.height;
  const Index column = wrap_to_uint(modulo(at.x - period * pavement.shift, pavement.width)) % pavement.width;
  return pavement.walls[row * pavement.width + column];
}

// A bit for each spoke about a lattice point, anticlockwise from the x axis.
WFRT_HD inline int walled_spokes(const PavementParameters& pavement, Vec2d at) {
  const int own = walls_at(pavement, at), left = walls_at(pavement, at - Vec2d{1, 0}),
            below = walls_at(pavement, at - Vec2d{0, 1});
  if (pavement.sides == 4) return (own & 3) | (left & 1) << 2 | (below & 2) << 2;
  return (own & 3) | (left & 4) | (left & 1) << 3 | (below & 6) << 3;
}

WFRT_HD inline double plane_length(Vec2d v) { return std::sqrt(v.x * v.x + v.y * v.y); }

// The norm whose circles are squares, diamonds or round.
WFRT_HD inline double styled_length(int style, Vec2d v) {
  return style == 1 ? v.x + v.y : style == 2 ? plane_length(v) : max(v.x, v.y);
}

// These give the depth below the nearest wall that a corner knows of, in bevels.
WFRT_HD inline double square_depth(const PavementParameters& pavement, const PavementCorner& corner) {
  const Vec2d p = corner.point * 2;
  if (corner.span() == 1) return 1 - styled_length(pavement.exterior, {max(1 - p.x, 0.0), max(1 - p.y, 0.0)});
  if (corner.before == 0) return p.y;
  return corner.after == 0 ? 1 : styled_length(pavement.interior, p);
}

WFRT_HD inline double triangle_depth(const PavementParameters& pavement, const PavementCorner& corner) {
  constexpr double height = 0.8660254037844386, bevel = height / 3;
  const Vec2d mirrored{corner.point.x / 2 + corner.point.y * height, corner.point.x * height - corner.point.y / 2};
  const Vec2d p = corner.before == 0 ? corner.point : mirrored;
  const double inward = p.x * height + p.y / 2;
  if (corner.before != 0 && corner.after != 0) {
    if (pavement.interior == 0) return inward / bevel;
    return 3 * (pavement.interior == 1 ? max(corner.point.x, mirrored.x) : plane_length(p));
  }
  // A pointed corner is cut or rounded within the circle that touches the middles of its two walls.
  const int style = corner.span() == 1 ? pavement.exterior : corner.span() == 2 ? pavement.form : 0;
  const double radius = corner.span() == 1 ? bevel : height;
  double depth = p.y;
  if (style == 1) depth = min(depth, corner.span() == 1 ? inward - bevel : p.y + (p.x - 0.5) * 0.5 / height);
  if (style == 2 && max(p.x, corner.span() == 1 ? mirrored.x : 0) < 0.5)
    depth = radius - plane_length(p - Vec2d{0.5, radius});
  return depth / bevel;
}

WFRT_HD inline PavementCorner corner_of_cell(const PavementParameters& pavement, Vec2d vertex, int spoke, Vec2d point) {
  const int spokes = pavement.sides == 4 ? 4 : 6, walls = walled_spokes(pavement, vertex);
  PavementCorner corner{point};
  while (corner.before < spokes && (walls >> (spoke + spokes - corner.before) % spokes & 1) == 0) ++corner.before;
  while (corner.after < spokes && (walls >> (spoke + 1 + corner.after) % spokes & 1) == 0) ++corner.after;
  return corner;
}

WFRT_HD inline double depth_among_squares(const PavementParameters& pavement, Vec2d p) {
  const Vec2d cell{std::floor(p.x), std::floor(p.y)};
  p = p - cell;
  const PavementCorner corners[4] = {corner_of_cell(pavement, cell, 0, p),
                                     corner_of_cell(pavement, cell + Vec2d{1, 0}, 1, {p.y, 1 - p.x}),
                                     corner_of_cell(pavement, cell + Vec2d{1, 1}, 2, {1 - p.x, 1 - p.y}),
                                     corner_of_cell(pavement, cell + Vec2d{0, 1}, 3, {1 - p.y, p.x})};
  double depth = 1;
  for (int i = 0; i < 4; ++i) {
    const PavementCorner& corner = corners[i];
    if (corner.before == 4) continue;
    const bool bend = corner.before != 0 && corner.after != 0 && corners[(i + 2) % 4].span() == 1;
    if (bend && pavement.form != 3) return 1 - std::abs(2 * styled_length(pavement.form, corner.point) - 1);
    depth = min(depth, square_depth(pavement, corner));
  }
  return depth;
}

WFRT_HD inline double depth_among_triangles(const PavementParameters& pavement, Vec2d p) {
  constexpr double height = 0.8660254037844386;
  const Vec2d skewed{p.x - p.y / (2 * height), p.y / height}, cell{std::floor(skewed.x), std::floor(skewed.y)};
  Vec2d within = skewed - cell;
  // The upper triangle of a cell is the lower one turned half round.
  const bool upper = within.x + within.y > 1;
  if (upper) within = Vec2d{1, 1} - within;
  double depth = 1;
  for (int i = 0; i < 3; ++i) {
    const Vec2d step{i == 1 ? 1.0 : 0.0, i == 2 ? 1.0 : 0.0};
    const PavementCorner corner =
        corner_of_cell(pavement, cell + (upper ? Vec2d{1, 1} - step : step), (2 * i + (upper ? 3 : 0)) % 6,
                       {within.x + within.y / 2, within.y * height});
    if (corner.before != 6) depth = min(depth, triangle_depth(pavement, corner));
    within = {within.y, 1 - within.x - within.y};
  }
  return depth;
}

}  // namespace

WFRT_HD_NOINLINE float pavement_value(const Pattern& pattern, Vec3d point) {
  const auto pavement = pattern.parameters.as<PavementParameters>();
  const Vec2d p{point.x, point.z};
  return static_cast<float>(
      saturate(1 - (pavement.sides == 4 ? depth_among_squares(pavement, p) : depth_among_triangles(pavement, p))));
}

}  // namespace wfrt
