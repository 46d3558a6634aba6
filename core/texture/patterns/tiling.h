// The tilings of the x-z plane.
#pragma once

#include <vector>

#include "core/scene/texture_records.h"

namespace wfrt {

// The tilings up to 24 are periodic.
inline constexpr int penrose_pentagons = 25, penrose_kites = 26, penrose_rhombs = 27;

struct TilingParameters {
  Vec2d first, second;  // the lattice of the copies
  float bevel = 0;      // how far into a tile its value falls
  int types = 0;
  int number = 0;
};

WFRT_HD inline Vec2d lattice_coordinates(const TilingParameters& tiling, Vec2d p) {
  const Vec2d a = tiling.first, b = tiling.second;
  return Vec2d{p.x * b.y - p.y * b.x, a.x * p.y - a.y * p.x} * (1 / (a.x * b.y - a.y * b.x));
}

// Each type of tile has its own part of the range, which it runs through from a depth of one bevel to its edge.
WFRT_HD inline float tile_value(float type, float bevels_deep, int types) {
  return (type + clamp(1 - bevels_deep, 1e-5F, 1 - 1e-5F)) / static_cast<float>(types);
}

WFRT_HD_NOINLINE float pentagons_value(Vec3d point);
WFRT_HD_NOINLINE float penrose_value(bool rhombs, Vec3d point);

// Completes the parameters of a periodic tiling, and gives the reals of the convex tiles that reach into one cell of
// its lattice: for each its type, its number of sides, and for each side an outward normal and a distance.
std::vector<float> lay_tiles(TilingParameters& tiling);

}  // namespace wfrt
