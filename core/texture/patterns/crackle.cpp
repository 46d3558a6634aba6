// Voronoi patterns. Each unit cell holds one site.
#include "core/math/fast_math.h"
#include "core/texture/patterns/noise_tables.h"
#include "core/texture/patterns/pattern.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// A Minkowski metric. Distances are compared before their root is taken.
struct Metric {
  float exponent;

  WFRT_INLINE Float raise(Float v) const {
    return exponent == 2 ? v * v : exponent == 1 ? abs(v) : general(abs(v), exponent);
  }
  WFRT_INLINE Float root(Float v) const {
    return exponent == 2 ? sqrt(v) : exponent == 1 ? v : general(v, 1 / exponent);
  }

 private:
  WFRT_HD_NOINLINE static Float general(Float v, float power) { return exp(log(v) * power); }
};

struct NearSites {
  Float3 powers = Vec3f::all(infinity);  // the three least distances, raised to the metric
  Float3 nearest;                        // from the point

  WFRT_INLINE void consider(Float power, const Float3& offset) {
    nearest = select(power < powers.x, offset, nearest);
    powers = {min(powers.x, power), clamp(power, powers.x, powers.y), clamp(power, powers.y, powers.z)};
  }
};

// The five cells about a point along one axis.
struct CellRow {
  int steps[5];    // from the point's own cell; the nearest to the first lane come first
  Float start[5];  // from the point
  Float gap[5];    // from the point to the cell, raised to the metric

  WFRT_INLINE CellRow(Float within, Mask lanes, Metric metric) {
    const int towards = get_lane(within, first_lane(lanes)) < 0.5F ? -1 : 1;
    for (int i = 0; i < 5; ++i) {
      steps[i] = (i + 1) / 2 * (i % 2 == 1 ? towards : -towards);
      start[i] = static_cast<float>(steps[i]) - within;
      gap[i] = i == 0 ? 0 : metric.raise(max(max(start[i], -1 - start[i]), 0.0F));
    }
  }
};

// Finds the `wanted` nearest sites among the cells that are two steps away on at most one axis, as POV-Ray does, but
// leaves out each cell that is too far to matter.
WFRT_INLINE NearSites find_sites(const SceneView& scene, const Double3& point, int wanted, Metric metric, Mask active) {
  const NoiseTables& noise = scene.texturing.noise[0];
  const Double3 own = floor(point - Vec3d::all(cell_nudge));
  const Float3 within = narrow(point - own);
  NearSites all;
  for_each_cell(lattice_point(own), active, [&](Index3 cell, Mask lanes) {
    const CellRow x(within.x, lanes, metric), y(within.y, lanes, metric), z(within.z, lanes, metric);
    NearSites sites;
    const auto matters = [&](Float gap) { return any(lanes && gap < sites.powers[wanted - 1]); };
    WFRT_KEEP_LOOP
    for (int i = 0; i < 5; ++i) {
      if (!matters(x.gap[i])) continue;
      const Index plane = hash_step(noise, 0, cell.x + x.steps[i]);
      WFRT_KEEP_LOOP
      for (int j = 0; j < (i < 3 ? 5 : 3); ++j) {
        const Float gap = x.gap[i] + y.gap[j];
        if (!matters(gap)) continue;
        const Index line = hash_step(noise, plane, cell.y + y.steps[j]);
        WFRT_KEEP_LOOP
        for (int k = 0; k < (i < 3 && j < 3 ? 5 : 3); ++k) {
          if (k >= 3 && !matters(gap + z.gap[k])) continue;
          const Float3 offset = Float3{x.start[i], y.start[j], z.start[k]} +
                                cell_site(noise, hash_step(noise, line, cell.z + z.steps[k]));
          sites.consider(metric.raise(offset.x) + metric.raise(offset.y) + metric.raise(offset.z), offset);
        }
      }
    }
    assign_where(lanes, all, sites);
  });
  return all;
}

WFRT_FLATTEN WFRT_HD_CALLED NearSites find_euclidean_sites(const SceneView& scene, const Double3& point, int wanted,
                                                           Mask active) {
  return find_sites(scene, point, wanted, {2}, active);
}

}  // namespace

WFRT_HD_NOINLINE Float crackle_value(const SceneView& scene, const Pattern& pattern, const Double3& point,
                                     Mask active) {
  const auto crackle = pattern.parameters.as<CrackleParameters>();
  const Metric metric{crackle.metric};
  const int wanted = crackle.solid != 0 ? 1 : crackle.form.z != 0 ? 3 : crackle.form.y != 0 ? 2 : 1;
  const NearSites sites = metric.exponent == 2 ? find_euclidean_sites(scene, point, wanted, active)
                                               : find_sites(scene, point, wanted, metric, active);
  if (crackle.solid != 0) return noise_at(scene, point + widen(sites.nearest), pattern.generator, active);
  const Float aside = metric.exponent == 1 ? Float(crackle.offset) : metric.raise(crackle.offset);
  Float value = 0;
  for (int i = 0; i < wanted; ++i) value += crackle.form[i] * metric.root(sites.powers[i] + aside);
  return saturate(value);
}

WFRT_HD_NOINLINE Double3 nearest_site(const SceneView& scene, const Double3& point, Mask active) {
  return point + widen(find_euclidean_sites(scene, point, 1, active).nearest);
}

}  // namespace wfrt::inline WFRT_TARGET
