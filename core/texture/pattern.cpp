// The raw value of each pattern.
#include "core/texture/evaluation.h"

namespace wfrt {
namespace {

WFRT_HD inline double own_turbulence(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  const float amount = pattern.turbulence_amount.x;
  return amount == 0 ? 0 : amount * scalar_turbulence_at(scene, pattern.turbulence, point, pattern.generator);
}

WFRT_HD inline float agate_value(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  const double stir = pattern.parameters.as<AgateParameters>().turbulence *
                      scalar_turbulence_at(scene, pattern.turbulence, point, pattern.generator);
  // (1 + sin 2a) / 2 is sin^2(a + pi / 4), which keeps its precision near 0.
  return std::pow(std::abs(cycle((1.3 * stir + 1.1 * point.z) / 2 + 0.125)), 2 * 0.77F);
}

WFRT_HD inline double wood_value(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  if (const Vec3f amount = pattern.turbulence_amount; amount.x != 0 || amount.y != 0) {
    const Vec3f stir = planar_turbulence_at(scene, pattern.turbulence, point);
    point.x += cycle(amount.x * (point.x + stir.x));
    point.y += cycle(amount.y * (point.y + stir.y));
  }
  return std::sqrt(point.x * point.x + point.y * point.y);
}

WFRT_HD inline double spiral_value(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  const double radius = std::sqrt(point.x * point.x + point.y * point.y);
  const double spiral = point.z + radius + pattern.parameters.as<SpiralParameters>().arms * turn_of(-point.y, point.x) +
                        own_turbulence(scene, pattern, point);
  return pattern.kind == PatternKind::spiral1 ? spiral : triangle_wave(radius) + triangle_wave(spiral);
}

WFRT_HD inline double slope_value(const Pattern& pattern, Vec3d point, const PatternHit& surface) {
  if (surface.normal == Vec3f{}) return 0;
  const auto slope = pattern.parameters.as<SlopeParameters>();
  const Vec3d direction = slope.point_at != 0 ? normalize(slope.direction - surface.point) : slope.direction;
  const double steepness = elevation_of(dot(normalize(widen(surface.normal)), direction));
  const double value = steepness * slope.slope_scale + dot(point, slope.altitude) + slope.offset;
  return std::abs(value - 1) < cell_nudge ? 1 - cell_nudge : frac(value);
}

WFRT_HD inline double incidence_value(const PatternHit& surface) {
  if (surface.normal == Vec3f{}) return 0;
  return 1 - elevation_of(dot(normalize(widen(surface.normal)), normalize(widen(surface.direction))));
}

}  // namespace

WFRT_OUTLINE Vec3f quilt_vector(const Pattern& pattern, Vec3d point) {
  const auto from_middle = [](double v) { return static_cast<float>(v < 0 ? 0.5 - frac(-v) : frac(v) - 0.5); };
  const Vec3f offset{from_middle(point.x), from_middle(point.y), from_middle(point.z)};
  const auto quilt = pattern.parameters.as<QuiltParameters>();
  const float r = length(offset), s = 1 - r;
  return offset * (1.154700538F * r * (r * r + 3 * s * (s * quilt.control0 + r * quilt.control1)));
}

WFRT_OUTLINE WaveSum wave_sum(const SceneView& scene, const Pattern& pattern, Vec3d point) {
  const NoiseTables& noise = scene.texturing.noise[0];
  const int count = scene.settings.number_of_waves;
  DrawSequence draws{3734115329U};
  WaveSum sum;
  for (int i = 0; i < count; ++i) {
    // The vector noise at the lattice point (i, 0, 0) is that corner's value alone.
    const float* row = &noise.lattice[cell_hash(noise, {i + 10000.0, 10000, 10000}) % 256];
    const Vec3d away = point - widen(normalize(Vec3f{row[0], row[4], row[8]}));
    const double distance = away == Vec3d{} ? 1 : length(away);
    const double rate = pattern.kind == PatternKind::waves ? 0.01 + 0.000030518509476 * draws.next() : 1;
    const float height = cycle(pattern.frequency * rate * distance + pattern.phase) / static_cast<float>(rate * count);
    sum.height += height;
    sum.slope += narrow(away) * (height / static_cast<float>(distance));
  }
  return sum;
}

WFRT_OUTLINE double raw_value(const SceneView& scene, const Pattern& pattern, const Vec3d& point,
                              const PatternHit& surface) {
  switch (pattern.kind) {
    case PatternKind::agate: return agate_value(scene, pattern, point);
    case PatternKind::aoi: return incidence_value(surface);
    case PatternKind::boxed: return 1 - saturate(largest(abs(point)));
    case PatternKind::bozo:
    case PatternKind::spotted:
    case PatternKind::bumps: return noise_at(scene, point, pattern.generator);
    case PatternKind::cells: {
      const NoiseTables& noise = scene.texturing.noise[0];
      return noise.uniform[cell_hash(noise, floor(point + Vec3d::all(cell_nudge)))];
    }
    case PatternKind::crackle: return crackle_value(scene, pattern, point);
    case PatternKind::cylindrical: return 1 - saturate(std::sqrt(point.x * point.x + point.z * point.z));
    case PatternKind::density_file: return density_value(scene, pattern, point);
    case PatternKind::dents: {
      const float noise = noise_at(scene, point, pattern.generator);
      return noise * noise * noise;
    }
    case PatternKind::fractal: return fractal_value(pattern, point);
    case PatternKind::gradient: {
      const double height = dot(point, pattern.parameters.as<GradientParameters>().direction);
      return height > 1 ? frac(height) : height;
    }
    case PatternKind::granite: return granite_value(scene, generator_of(scene, pattern.generator), point);
    case PatternKind::image_pattern:
    case PatternKind::material_map: return image_value(scene, pattern, point, surface);
    case PatternKind::leopard: {
      const Vec3d turns = point * (1 / (2 * pi));
      return square((cycle(turns.x) + cycle(turns.y) + cycle(turns.z)) / 3);
    }
    case PatternKind::marble: return point.x + own_turbulence(scene, pattern, point);
    case PatternKind::onion: return frac(length(point));
    case PatternKind::pavement: return pavement_value(pattern, point);
    case PatternKind::planar: return 1 - saturate(std::abs(point.y));
    case PatternKind::quilted: return dot(abs(quilt_vector(pattern, point)), Vec3f::all(1)) / 3;
    case PatternKind::radial:
      return max(std::abs(point.x), std::abs(point.z)) < 0.001 ? 0.25 : 0.75 + std::atan2(point.x, point.z) / (2 * pi);
    case PatternKind::ripples: return 0.5F + 0.5F * wave_sum(scene, pattern, point).height;
    case PatternKind::slope: return slope_value(pattern, point, surface);
    case PatternKind::spherical: return 1 - saturate(length(point));
    case PatternKind::spiral1:
    case PatternKind::spiral2: return spiral_value(scene, pattern, point);
    case PatternKind::tiling: return tiling_value(scene, pattern, point);
    case PatternKind::waves: return 0.5F + 0.2F * wave_sum(scene, pattern, point).height;
    case PatternKind::wood: return wood_value(scene, pattern, point);
    case PatternKind::wrinkles: return wrinkles_value(scene, generator_of(scene, pattern.generator), point);
    default: return list_index(pattern, point);
  }
}

}  // namespace wfrt
