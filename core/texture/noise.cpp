// Gradient noise. A corner adds the dot product of a table row (value, gradient) with weight * (1/2, offset). That
// vector is a product of one Quad for each axis, so a cell takes a dozen multiplications, and sums stay in their lanes
// until the last octave.
#include "core/texture/evaluation.h"
#include "core/texture/quad.h"

namespace wfrt {
namespace {

struct NoiseCell {
  Index x, y, z;
  Quad along_x[2], along_y[2], along_z[2];  // for the lower and the upper corner
};

// Adding `bias` leaves 24 bits of the fraction at the bottom of a double, and the cell above them.
WFRT_HD inline NoiseCell noise_cell(Vec3d point, double origin, float amplitude) {
  const double bias = 0x1.8p28 + origin;
  const auto x = std::bit_cast<std::uint64_t>(point.x + bias), y = std::bit_cast<std::uint64_t>(point.y + bias),
             z = std::bit_cast<std::uint64_t>(point.z + bias);
  const Quad t =
      masked_quad(0, static_cast<int>(x), static_cast<int>(y), static_cast<int>(z), 0xFFFFFF) * quad_of(0x1p-24F);
  const Quad upper = t * t * (quad_of(3) - t - t), lower = quad_of(1) - upper, beyond = t - quad_of(1);

  const Quad half{0.5F, 0, 1, 1}, on_x{0, 1, 0, 0}, on_y{0, 0, 1, 0}, on_z{0, 0, 0, 1};
  const Quad off_y{1, 1, 0, 1}, off_z{1, 1, 1, 0};
  return {static_cast<Index>(x >> 24),
          static_cast<Index>(y >> 24),
          static_cast<Index>(z >> 24),
          {(half + on_x * t) * quad_of(lower[1] * amplitude), (half + on_x * beyond) * quad_of(upper[1] * amplitude)},
          {(off_y + on_y * t) * quad_of(lower[2]), (off_y + on_y * beyond) * quad_of(upper[2])},
          {(off_z + on_z * t) * quad_of(lower[3]), (off_z + on_z * beyond) * quad_of(upper[3])}};
}

// Calls add(hash, factors) for the eight corners. step(hash, cell) hashes one more axis.
template <class Step, class Add>
WFRT_HD inline void for_each_corner(const NoiseCell& cell, Step&& step, Add&& add) {
  const auto column = [&](Index hash, Quad factors) {
    add(step(hash, cell.z), factors * cell.along_z[0]);
    add(step(hash, cell.z + 1), factors * cell.along_z[1]);
  };
  const auto side = [&](Index hash, Quad factors) {
    column(step(hash, cell.y), factors * cell.along_y[0]);
    column(step(hash, cell.y + 1), factors * cell.along_y[1]);
  };
  side(step(0, cell.x), cell.along_x[0]);
  side(step(0, cell.x + 1), cell.along_x[1]);
}

template <int components>
struct LatticeSum {
  Quad x{}, y{}, z{};

  WFRT_HD void add(const NoiseTables& noise, Vec3d point, float amplitude) {
    NoiseCell cell = noise_cell(point, 10000, amplitude);
    for_each_corner(
        cell, [&](Index hash, Index at) -> Index { return noise.hash[hash ^ (at % NoiseTables::period)]; },
        [&](Index hash, Quad factors) {
          const float* row = &noise.lattice[hash % 256];
          x = x + load_quad(row) * factors;
          if constexpr (components > 1) y = y + load_quad(row + 4) * factors;
          if constexpr (components > 2) z = z + load_quad(row + 8) * factors;
        });
  }
  WFRT_HD Vec3f total() const { return {sum_of(x), sum_of(y), sum_of(z)}; }
};

template <int components>
WFRT_HD inline Vec3f lattice_octaves(const SceneView& scene, const Turbulence& turbulence, Vec3d point) {
  const NoiseTables& noise = scene.texturing.noise[0];
  LatticeSum<components> sum;
  float amplitude = 1;
  for (int octave = 0; octave < turbulence.octaves; ++octave) {
    sum.add(noise, point, amplitude);
    point *= turbulence.lambda;
    amplitude *= turbulence.omega;
  }
  return sum.total();
}

WFRT_HD inline float perlin_noise(const NoiseTables& noise, Vec3d point) {
  Quad sum{};
  for_each_corner(
      noise_cell(point, 1664.023157213, 1),
      [&](Index hash, Index at) -> Index { return (noise.perlin_hash[hash] + at) % NoiseTables::perlin_period; },
      [&](Index hash, Quad factors) { sum = sum + load_quad(&noise.perlin_gradients[4 * hash]) * factors; });
  return sum_of(sum);
}

WFRT_HD inline float scalar_noise(const NoiseTables& noise, Vec3d point, int generator) {
  if (generator == 3) return saturate(0.5F * (1.59F * perlin_noise(noise, point) + 0.985F));
  LatticeSum<1> sum;
  sum.add(noise, point, 1);
  const float value = sum_of(sum.x);
  return saturate(generator == 2 ? (value + 1.05242F) * 0.48985582F : value + 0.5F);
}

}  // namespace

WFRT_OUTLINE WFRT_QUAD_KERNEL float noise_at(const SceneView& scene, Vec3d point, int generator) {
  return scalar_noise(scene.texturing.noise[0], point, generator_of(scene, generator));
}

WFRT_OUTLINE Vec3f vector_noise_at(const SceneView& scene, Vec3d point) {
  return vector_turbulence_at(scene, {.octaves = 1}, point);
}

WFRT_OUTLINE WFRT_QUAD_KERNEL Vec3f vector_turbulence_at(const SceneView& scene, const Turbulence& turbulence,
                                                         Vec3d point) {
  return lattice_octaves<3>(scene, turbulence, point);
}

WFRT_OUTLINE WFRT_QUAD_KERNEL Vec3f planar_turbulence_at(const SceneView& scene, const Turbulence& turbulence,
                                                         Vec3d point) {
  return lattice_octaves<2>(scene, turbulence, point);
}

WFRT_OUTLINE float scalar_turbulence_at(const SceneView& scene, const Turbulence& turbulence, Vec3d point,
                                        int generator) {
  generator = generator_of(scene, generator);
  float sum = 0, amplitude = 1;
  for (int octave = 0; octave < turbulence.octaves; ++octave) {
    float value = noise_at(scene, point, generator);
    if (generator != 1) value = octave == 0 ? saturate(2 * value - 0.5F) : 2 * value - 0.5F;
    sum += amplitude * value;
    point *= turbulence.lambda;
    amplitude *= turbulence.omega;
  }
  return sum;
}

WFRT_OUTLINE float turbulence_at(const SceneView& scene, const Turbulence& turbulence, Vec3d point) {
  return scalar_turbulence_at(scene, turbulence, point, 0);
}

}  // namespace wfrt
