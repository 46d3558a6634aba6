// The formulas and their constants are POV-Ray's, as its pictures show them.
#include "core/texture/patterns/pattern.h"

#include "core/math/fast_math.h"
#include "core/texture/patterns/noise_tables.h"
#include "core/texture/patterns/single_point.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

WFRT_HD Double own_turbulence(const SceneView& scene, const Pattern& pattern, const Double3& point, Mask active) {
  const float amount = pattern.turbulence_amount.x;
  return amount == 0 ? Double(0)
                     : Double(amount * turbulence_at(scene, pattern.turbulence, point, pattern.generator, active));
}

WFRT_HD Float agate_value(const SceneView& scene, const Pattern& pattern, const Double3& point, Mask active) {
  const Double stir = pattern.parameters.as<AgateParameters>().turbulence *
                      Double(turbulence_at(scene, pattern.turbulence, point, pattern.generator, active));
  // (1 + sin 2a) / 2 is sin^2(a + pi / 4), which keeps its precision near 0.
  return fast_pow(abs(sin_turns((1.3 * stir + 1.1 * point.z) * 0.5 + 0.125)), 2 * 0.77F);
}

WFRT_HD Double wood_value(const SceneView& scene, const Pattern& pattern, Double3 point, Mask active) {
  if (const Vec3f amount = pattern.turbulence_amount; amount.x != 0 || amount.y != 0) {
    const Float3 stir = vector_turbulence_at<2>(scene, pattern.turbulence, point, active);
    point.x += sin_turns(amount.x * (point.x + stir.x));
    point.y += sin_turns(amount.y * (point.y + stir.y));
  }
  return sqrt(point.x * point.x + point.y * point.y);
}

WFRT_HD Float granite_value(const SceneView& scene, int generator, const Double3& point, Mask active) {
  return sum_octaves({}, point * 4, [&](const Double3& p, int) {
    const Float noise = noise_at(scene, p, generator, active);
    return generator == 1 ? abs(0.5F - noise) : min(abs(1 - 2 * noise), 0.5F);
  });
}

WFRT_HD Float wrinkles_value(const SceneView& scene, int generator, const Double3& point, Mask active) {
  return 0.5F * sum_octaves({.octaves = 10}, point, [&](const Double3& p, int) {
           const Float noise = noise_at(scene, p, generator, active);
           return generator == 1 ? noise : saturate(2 * noise - 0.5F);
         });
}

WFRT_HD Float cells_value(const NoiseTables& noise, const Double3& point, Mask active) {
  Float value = 0;
  for_each_cell(lattice_point(floor(point + Vec3d::all(cell_nudge))), active,
                [&](Index3 cell, Mask lanes) { value = select(lanes, noise.uniform[cell_hash(noise, cell)], value); });
  return value;
}

WFRT_HD Double spiral_value(const SceneView& scene, const Pattern& pattern, const Double3& point, Mask active) {
  const Double radius = sqrt(point.x * point.x + point.y * point.y);
  const Double spiral = point.z + radius + pattern.parameters.as<SpiralParameters>().arms * turn_of(-point.y, point.x) +
                        own_turbulence(scene, pattern, point, active);
  return pattern.kind == PatternKind::spiral1 ? spiral : triangle_wave(radius) + triangle_wave(spiral);
}

WFRT_HD Double slope_value(const SceneView& scene, const Pattern& pattern, const Double3& point,
                           const PatternHit& hit) {
  const auto slope = pattern.parameters.as<SlopeParameters>();
  const Double3 direction =
      slope.point_at != 0 ? normalize(slope.direction - scene.settings.in_file(hit.point)) : Double3(slope.direction);
  const Double steepness = elevation_of(dot(normalize(widen(hit.normal)), direction));
  const Double value = steepness * slope.slope_scale + dot(point, slope.altitude) + slope.offset;
  return select(abs(value - 1) < cell_nudge, 1 - cell_nudge, frac(value));
}

WFRT_HD Double incidence_value(const PatternHit& hit) {
  return 1 - elevation_of(dot(normalize(widen(hit.normal)), normalize(widen(hit.direction))));
}

// Calls value_at(point, uv) for each active lane.
template <class ValueAt>
WFRT_HD Double point_by_point(const Double3& point, const PatternHit* hit, Mask active, const ValueAt& value_at) {
  Double value = 0;
  if constexpr (compiled_with(feature::nested_textures)) {
    for_each_lane(active, [&](int lane) {
      set_lane(value, lane, value_at(get_lane(point, lane), hit != nullptr ? get_lane(hit->uv, lane) : Vec2d{}));
    });
  }
  return value;
}

}  // namespace

WFRT_HD_NOINLINE Float3 quilt_vector(const Pattern& pattern, const Double3& point) {
  const auto from_middle = [](Double v) { return Float(select(v < 0, 0.5 - frac(-v), frac(v) - 0.5)); };
  const Float3 offset{from_middle(point.x), from_middle(point.y), from_middle(point.z)};
  const auto quilt = pattern.parameters.as<QuiltParameters>();
  const Float r = length(offset), s = 1 - r;
  constexpr float per_half_diagonal = 1.154700538F;
  return offset * (per_half_diagonal * r * (r * r + 3 * s * (s * quilt.control0 + r * quilt.control1)));
}

WFRT_HD_NOINLINE WaveSum wave_sum(const SceneView& scene, const Pattern& pattern, const Double3& point) {
  const NoiseTables& noise = scene.texturing.noise[0];
  const int count = scene.settings.number_of_waves;
  DrawSequence draws{3734115329U};
  WaveSum sum;
  for (int i = 0; i < count; ++i) {
    // Source i is the vector noise at the lattice point (i, 0, 0), which is that corner's value alone.
    const auto& row = noise.lattice[cell_hash(noise, {10000U + i, 10000, 10000}) % 256].values;
    const Double3 away = point - widen(normalize(Vec3f{row[0], row[4], row[8]}));
    // One step of Newton's method gives the distance in double precision, for far less than a square root would.
    const Double squared = dot(away, away);
    const Float rounded = select(squared > 0, sqrt(Float(squared)), 1.0F), per_distance = 1 / rounded;
    const Double distance = Double(rounded) + Double(Float(squared - square(Double(rounded))) * (0.5F * per_distance));
    const double rate = pattern.kind == PatternKind::waves ? 0.01 + 0.000030518509476 * draws.next() : 1;
    const Float height =
        sin_turns(pattern.frequency * rate * distance + pattern.phase) * static_cast<float>(1 / (rate * count));
    sum.height += height;
    sum.slope += narrow(away) * (height * per_distance);
  }
  return sum;
}

WFRT_HD_NOINLINE Double raw_value(const SceneView& scene, const Pattern& pattern, const Double3& point,
                                  const PatternHit* hit, Mask active) {
  const int generator = generator_of(scene, pattern.generator);
  const auto alone = [&](const auto& value_at) { return point_by_point(point, hit, active, value_at); };
  switch (pattern.kind) {
    case PatternKind::agate: return agate_value(scene, pattern, point, active);
    case PatternKind::aoi: return hit != nullptr ? incidence_value(*hit) : 0;
    case PatternKind::boxed: return 1 - saturate(max_component(abs(point)));
    case PatternKind::bozo:
    case PatternKind::spotted:
    case PatternKind::bumps: return noise_at(scene, point, generator, active);
    case PatternKind::cells: return cells_value(scene.texturing.noise[0], point, active);
    case PatternKind::crackle: return crackle_value(scene, pattern, point, active);
    case PatternKind::cylindrical: return 1 - saturate(sqrt(point.x * point.x + point.z * point.z));
    case PatternKind::density_file: return alone([&](Vec3d p, Vec2d) { return density_value(scene, pattern, p); });
    case PatternKind::dents: {
      const Float noise = noise_at(scene, point, generator, active);
      return noise * noise * noise;
    }
    case PatternKind::fractal:
      return compiled_with(feature::nested_textures) ? fractal_value(pattern, point, active) : 0;
    case PatternKind::gradient: {
      const Double height = dot(point, pattern.parameters.as<GradientParameters>().direction);
      return select(height > 1, frac(height), height);
    }
    case PatternKind::granite: return granite_value(scene, generator, point, active);
    case PatternKind::image_pattern:
    case PatternKind::material_map: return alone([&](Vec3d p, Vec2d uv) { return image_value(scene, pattern, p, uv); });
    case PatternKind::leopard: {
      const Double3 turns = point * (1 / (2 * pi));
      return square((sin_turns(turns.x) + sin_turns(turns.y) + sin_turns(turns.z)) / 3);
    }
    case PatternKind::marble: return point.x + own_turbulence(scene, pattern, point, active);
    case PatternKind::onion: return frac(length(point));
    case PatternKind::pavement: return alone([&](Vec3d p, Vec2d) { return pavement_value(pattern, p); });
    case PatternKind::planar: return 1 - saturate(abs(point.y));
    case PatternKind::quilted: return dot(abs(quilt_vector(pattern, point)), white()) / 3;
    case PatternKind::radial:
      return select(max(abs(point.x), abs(point.z)) < 0.001, 0.25, 0.75 + atan2(point.x, point.z) / (2 * pi));
    case PatternKind::ripples: return 0.5F + 0.5F * wave_sum(scene, pattern, point).height;
    case PatternKind::slope: return hit != nullptr ? slope_value(scene, pattern, point, *hit) : 0;
    case PatternKind::spherical: return 1 - saturate(length(point));
    case PatternKind::spiral1:
    case PatternKind::spiral2: return spiral_value(scene, pattern, point, active);
    case PatternKind::tiling: return alone([&](Vec3d p, Vec2d) { return tiling_value(scene, pattern, p); });
    case PatternKind::waves: return 0.5F + 0.2F * wave_sum(scene, pattern, point).height;
    case PatternKind::wood: return wood_value(scene, pattern, point, active);
    case PatternKind::wrinkles: return wrinkles_value(scene, generator, point, active);
    case PatternKind::brick: return Double(brick_index(pattern.parameters.as<BrickParameters>(), point));
    case PatternKind::checker: {
      const Double3 cell = floor(point + Vec3d::all(cell_nudge));
      return Double(Int(wrap_to_uint(cell.x + cell.y + cell.z) & 1U));
    }
    case PatternKind::cubic: return Double(cube_face_index(point));
    case PatternKind::hexagon: return Double(hexagon_index(point));
    case PatternKind::square: return Double(square_index(point));
    case PatternKind::triangular: return Double(triangular_index(point));
    case PatternKind::constant:
    case PatternKind::facets:
    case PatternKind::function:
    case PatternKind::pigment_pattern:
    case PatternKind::object:
    case PatternKind::average:
    case PatternKind::image:
    case PatternKind::uv_mapping: break;
  }
  return 0;
}

}  // namespace wfrt::inline WFRT_TARGET
