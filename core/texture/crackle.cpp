// Voronoi patterns. Each unit cell holds one site.
#include "core/texture/evaluation.h"

namespace wfrt {
namespace {

struct NearSites {
  Vec3f powers = Vec3f::all(infinity);  // the three least distances, raised to the metric
  Vec3f nearest;                        // from the point

  WFRT_HD void consider(float power, Vec3f offset) {
    if (power < powers.x) nearest = offset;
    powers = {min(powers.x, power), clamp(power, powers.x, powers.y), clamp(power, powers.y, powers.z)};
  }
};

// The five cells about a point along one axis, the nearest first.
struct CellRow {
  Index cell[5];
  float start[5];  // from the point
  float gap[5];    // from the point to the cell, raised to the metric
};

template <class Raise>
WFRT_HD inline CellRow cells_about(double coordinate, Raise&& raise) {
  const double own = std::floor(coordinate - cell_nudge);
  const auto within = static_cast<float>(coordinate - own);
  const int towards = within < 0.5F ? -1 : 1;
  CellRow row;
  for (int i = 0; i < 5; ++i) {
    const int step = (i + 1) / 2 * (i % 2 == 1 ? towards : -towards);
    row.cell[i] = wrapped(own) + static_cast<Index>(step);
    row.start[i] = static_cast<float>(step) - within;
    row.gap[i] = raise(max(0.0F, max(row.start[i], -1 - row.start[i])));
  }
  return row;
}

// Finds the `wanted` nearest sites among the cells that are two steps away on at most one axis, as POV-Ray does, but
// leaves out each cell that is too far to matter.
template <class Raise>
WFRT_HD inline NearSites find_sites(const SceneView& scene, Vec3d point, int wanted, Raise&& raise) {
  const NoiseTables& noise = scene.texturing.noise[0];
  const CellRow x = cells_about(point.x, raise), y = cells_about(point.y, raise), z = cells_about(point.z, raise);
  NearSites sites;
  const auto matters = [&](float gap) { return gap < sites.powers[wanted - 1]; };
  for (int i = 0; i < 5 && matters(x.gap[i]); ++i) {
    const Index side = hash_step(noise, 0, x.cell[i]);
    for (int j = 0; j < (i < 3 ? 5 : 3) && matters(x.gap[i] + y.gap[j]); ++j) {
      const Index column = hash_step(noise, side, y.cell[j]);
      for (int k = 0; k < (i < 3 && j < 3 ? 5 : 3) && matters(x.gap[i] + y.gap[j] + z.gap[k]); ++k) {
        const Vec3f offset =
            Vec3f{x.start[i], y.start[j], z.start[k]} + cell_site(noise, hash_step(noise, column, z.cell[k]));
        sites.consider(raise(offset.x) + raise(offset.y) + raise(offset.z), offset);
      }
    }
  }
  return sites;
}

template <class Raise, class Root>
WFRT_HD inline float crackle_by(const SceneView& scene, const Pattern& pattern, Vec3d point, Raise&& raise,
                                Root&& root) {
  const auto crackle = pattern.parameters.as<CrackleParameters>();
  const int wanted = crackle.solid != 0 ? 1 : crackle.form.z != 0 ? 3 : crackle.form.y != 0 ? 2 : 1;
  const NearSites sites = find_sites(scene, point, wanted, raise);
  if (crackle.solid != 0) return noise_at(scene, point + widen(sites.nearest), pattern.generator);
  const float aside = crackle.metric == 1 ? crackle.offset : raise(crackle.offset);
  float value = 0;
  for (int i = 0; i < wanted; ++i) value += crackle.form[i] * root(sites.powers[i] + aside);
  return saturate(value);
}

}  // namespace

WFRT_OUTLINE float crackle_value(const SceneView& scene, const Pattern& pattern, const Vec3d& point) {
  const float metric = pattern.parameters.as<CrackleParameters>().metric;
  if (metric == 2) {
    return crackle_by(
        scene, pattern, point, [](float v) { return v * v; }, [](float v) { return std::sqrt(v); });
  }
  return crackle_by(
      scene, pattern, point, [=](float v) { return metric == 1 ? std::abs(v) : std::pow(std::abs(v), metric); },
      [=](float v) { return metric == 1 ? v : std::pow(v, 1 / metric); });
}

WFRT_OUTLINE Vec3d nearest_site(const SceneView& scene, Vec3d point) {
  return point + widen(find_sites(scene, point, 1, [](float v) { return v * v; }).nearest);
}

}  // namespace wfrt
