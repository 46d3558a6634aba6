#include "core/math/bounds.h"
#include "core/texture/patterns/tiling.h"

namespace wfrt {
namespace {

struct LaidTile {
  int type;
  std::vector<Vec2d> corners;  // anticlockwise
};

struct TileLayout {
  Vec2d first, second;
  double bevel;
  std::vector<LaidTile> tiles;
};

// A polygon with equal sides, one of which faces `degrees`.
LaidTile regular_tile(int type, int sides, Vec2d centre, double degrees, double side = 1) {
  LaidTile tile{type};
  for (int i = 0; i < sides; ++i) {
    const double angle = radians(degrees) + (2 * i + 1) * pi / sides;
    tile.corners.push_back(centre + Vec2d{std::cos(angle), std::sin(angle)} * (side / (2 * std::sin(pi / sides))));
  }
  return tile;
}

LaidTile oblong_tile(int type, double x, double z, double width, double depth) {
  return {type, {{x, z}, {x + width, z}, {x + width, z + depth}, {x, z + depth}}};
}

// Sides are 1 long unless a tiling has two lengths.
TileLayout tile_layout(int number) {
  const double h = std::sqrt(3.0) / 2, r = h / 3, g = h + 0.5;  // a triangle's height and inner radius
  const double d = std::sqrt(0.5);
  const auto triangle = [](int type, double x, double z, double facing) {
    return regular_tile(type, 3, {x, z}, facing);
  };
  const auto up = [&](double x, double z) { return triangle(0, x, z, 30); };
  const auto down = [&](double x, double z) { return triangle(1, x, z, 90); };
  const auto box = [](int type, double x, double z, double facing = 0) {
    return regular_tile(type, 4, {x, z}, facing);
  };
  const auto hexagon = [](int type, double x, double z) { return regular_tile(type, 6, {x, z}, 30); };
  const auto wide = [](int type, double x, double z) { return oblong_tile(type, x, z, 2, 1); };
  const auto tall = [](int type, double x, double z) { return oblong_tile(type, x, z, 1, 2); };
  // Some tilings come twice: the second form has more types.
  const auto either = [&](int first, int second) {
    return number == 13 || number == 16 || number == 23 ? first : second;
  };

  // clang-format off
  switch (number) {
    case 1: return {{1, 0}, {0, 1}, 0.5, {box(0, 0.5, 0.5)}};
    case 2: return {{1.5, h}, {0, 2 * h}, h, {hexagon(0, 0.5, h)}};
    case 3: return {{1, 0}, {0.5, h}, r, {up(0.5, r), down(0.5, -r)}};
    case 4: return {{1, 0}, {0.5, h}, h / 2, {{0, {{0, 0}, {1, 0}, {1.5, h}, {0.5, h}}}}};
    case 5: return {{1.5, h}, {1.5, -h}, h / 2, {{0, {{0, 0}, {1, 0}, {1.5, h}, {0.5, h}}},
                                                 {1, {{0, 0}, {0.5, h}, {0, 2 * h}, {-0.5, h}}},
                                                 {2, {{0, 0}, {-0.5, h}, {-1.5, h}, {-1, 0}}}}};
    case 6: return {{1, 1}, {2, -2}, 0.5, {wide(0, 0, -1), tall(1, -1, -1)}};
    case 7: return {{1 + 2 * d, 0}, {0, 1 + 2 * d}, 0.5, {box(0, 0.5 + d, 0.5 + d, 45), regular_tile(1, 8, {}, 0)}};
    case 8: return {{1, 0}, {0.5, 1 + h}, r, {up(0, -2 * r), down(0.5, -r), box(2, 0.5, 0.5)}};
    case 9: return {{2, 0}, {1, 2 * h}, r, {up(-0.5, r), down(0.5, -r), hexagon(2, 0.5, h)}};
    case 10: return {{1, 0}, {0.5, 1}, 0.5, {box(0, 0.5, 0.5)}};
    case 11: return {{3, 0}, {0, 3}, 0.5, {box(0, 1.5, -1.5), wide(1, 0, -1), wide(1, -2, 0), tall(2, -1, -2), tall(2, 0, 0)}};
    case 12: return {{3, 3}, {3, -3}, 0.5, {box(0, 1.5, -1.5), box(0, 1.5, 1.5),
                                            wide(1, 1, -1), wide(1, 1, 0), wide(1, -3, -1), wide(1, -3, 0),
                                            tall(2, -1, -2), tall(2, -1, 0), tall(2, 0, -2), tall(2, 0, 0)}};
    case 13:
    case 14: return {{4 * d, 0}, {0, 4 * d}, d / 2, {{either(2, 0), {{0, 0}, {0, 4 * d}, {-d, 3 * d}, {-d, d}}},
                                                     {either(2, 1), {{0, 0}, {d, d}, {d, 3 * d}, {0, 4 * d}}},
                                                     {either(1, 2), {{0, 0}, {4 * d, 0}, {3 * d, d}, {d, d}}},
                                                     {either(1, 3), {{0, 0}, {d, -d}, {3 * d, -d}, {4 * d, 0}}},
                                                     oblong_tile(either(0, 4), d, d, 2 * d, 2 * d)}};
    case 15: return {{2, 1}, {1, -2}, 0.5, {box(0, 0.5, 0.5), oblong_tile(1, -1, -2, 2, 2)}};
    case 16:
    case 17: return {{1 + g, g}, {1 + g, -g}, r, {box(0, g, 0), box(either(0, 1), (g - 1) / 2, g / 2, 30),
                                                  box(either(0, 2), (g - 1) / 2, -g / 2, 60),
                                                  triangle(either(1, 3), r - 0.5, -g, 60), triangle(either(1, 4), 2 * r, 0, 0),
                                                  hexagon(either(2, 5), -1, 0)}};
    case 18: return {{2, 2}, {2, -2}, 0.5, {wide(0, -2, 0), wide(0, 0, -1), tall(1, -1, -2), tall(1, 0, 0)}};
    case 19: return {{2.5, -h}, {2, 2 * h}, r, {up(0.5, r), up(0, -2 * r), up(0, 4 * r), up(-1, 4 * r), down(0.5, -r),
                                                down(0, 2 * r), down(1, 2 * r), down(0, -4 * r), hexagon(2, -1, 0)}};
    case 20: return {{2.5, h}, {2, -2 * h}, r, {up(0.5, r), up(-0.5, r), up(0, 4 * r), up(-1, -2 * r), down(-0.5, -r),
                                                down(0, 2 * r), down(1, 2 * r), down(1.5, -r), hexagon(2, 0.5, -h)}};
    case 21: return {{g, g}, {g, -g}, r, {triangle(0, r, 0, 60), triangle(1, 0, g - r, 90), triangle(2, -r, 0, 0),
                                          triangle(3, 0, r - g, 30), box(4, -g / 2, -g / 2, 60), box(5, -g / 2, g / 2, 30)}};
    case 22: return {{2 + 2 * h, 0}, {1 + h, 1.5 + 2 * h}, r, {up(0, 0.5 + r), down(-1 - h, -r), regular_tile(2, 12, {0, -g}, 0)}};
    default: return {{2 + 2 * g, 0}, {1 + g, 3 * g}, 0.5, {hexagon(0, 0, g), hexagon(0, 1 + g, 0), box(1, 0, 2 * g),
                                                           box(either(1, 2), (1 + g) / 2, g / 2, 60),
                                                           box(either(1, 3), -(1 + g) / 2, g / 2, 30),
                                                           regular_tile(either(2, 4), 12, {0, -g}, 0)}};
  }
  // clang-format on
}

}  // namespace

std::vector<float> lay_tiles(TilingParameters& tiling) {
  const TileLayout layout = tile_layout(tiling.number);
  tiling = {layout.first, layout.second, static_cast<float>(layout.bevel), 0, tiling.number};
  std::vector<float> reals;
  const auto lay = [&](const LaidTile& tile, Vec2d shift) {
    Bounds3d reach;
    for (const Vec2d corner : tile.corners) {
      const Vec2d cell = lattice_coordinates(tiling, corner + shift);
      reach.add(Vec3d{cell.x, cell.y, 0});
    }
    if (max(reach.low.x, reach.low.y) > 1 - 1e-9 || min(reach.high.x, reach.high.y) < 1e-9) return;
    reals.insert(reals.end(), {static_cast<float>(tile.type), static_cast<float>(tile.corners.size())});
    Vec2d from = tile.corners.back();
    for (const Vec2d to : tile.corners) {
      const Vec3d normal = normalize(Vec3d{to.y - from.y, from.x - to.x, 0});
      for (const double value : {normal.x, normal.y, dot(normal, {to.x + shift.x, to.y + shift.y, 0})}) {
        reals.push_back(static_cast<float>(value));
      }
      from = to;
    }
  };
  for (const LaidTile& tile : layout.tiles) {
    tiling.types = max(tiling.types, tile.type + 1);
    for (int i = -3; i <= 3; ++i) {
      for (int j = -3; j <= 3; ++j) lay(tile, layout.first * i + layout.second * j);
    }
  }
  return reals;
}

}  // namespace wfrt
