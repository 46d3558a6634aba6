#include "core/texture/patterns/tiling.h"

#include "core/texture/patterns/single_point.h"

namespace wfrt {

WFRT_HD_NOINLINE float tiling_value(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  const auto tiling = pattern.parameters.as<TilingParameters>();
  if (tiling.number == penrose_pentagons) return pentagons_value(point);
  if (tiling.number >= penrose_kites) return penrose_value(tiling.number == penrose_rhombs, point);
  const Vec2d cell = lattice_coordinates(tiling, {point.x, point.z});
  const Vec2d within = tiling.first * frac(cell.x) + tiling.second * frac(cell.y);
  const auto x = static_cast<float>(within.x), z = static_cast<float>(within.y);
  const float* next = &scene.texturing.reals[pattern.source];
  float deepest = -infinity, type = 0;
  for (const float* end = next + pattern.source_size; next != end && deepest < 0;) {
    const float* tile = next;
    float depth = infinity;
    for (next += 2; next != tile + 2 + 3 * static_cast<int>(tile[1]); next += 3) {
      depth = min(depth, next[2] - next[0] * x - next[1] * z);
    }
    if (depth > deepest) type = tile[0];
    deepest = max(deepest, depth);
  }
  return tile_value(type, deepest / tiling.bevel, tiling.types);
}

}  // namespace wfrt
