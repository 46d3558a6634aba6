// Gradient noise. A corner gives the dot product of a table row (value, gradient) with (1/2, offset). Rows are
// interpolated whole, by weights that hold the offset along their axis in its lane, and the lanes are added up only
// after the last octave. The rows of the vector noise's three components follow each other, so two share a register.
#include "core/texture/evaluation.h"
#include "core/texture/quad.h"

namespace wfrt {
namespace {

struct NoiseCell {
  Index3 lower;
  Quad along_x[2], along_y[2], along_z[2];  // for the lower and the upper corner
};

// Adding `bias` leaves 24 bits of the fraction at the bottom of a double, and the cell above them.
WFRT_HD inline NoiseCell noise_cell(Vec3d point, double origin) {
  const double bias = 0x1.8p28 + origin;
  const auto x = std::bit_cast<std::uint64_t>(point.x + bias), y = std::bit_cast<std::uint64_t>(point.y + bias),
             z = std::bit_cast<std::uint64_t>(point.z + bias);
  const Quad t =
      masked_quad(0, static_cast<int>(x), static_cast<int>(y), static_cast<int>(z), 0xFFFFFF) * quad_of(0x1p-24F);
  const Quad upper = t * t * (quad_of(3) - (t + t)), lower = quad_of(1) - upper;
  const Quad lower_offset = lower * t, upper_offset = upper * (t - quad_of(1));
  return {{static_cast<Index>(x >> 24), static_cast<Index>(y >> 24), static_cast<Index>(z >> 24)},
          {lane_among<1>(lower_offset, lower), lane_among<1>(upper_offset, upper)},
          {lane_among<2>(lower_offset, lower), lane_among<2>(upper_offset, upper)},
          {lane_among<3>(lower_offset, lower), lane_among<3>(upper_offset, upper)}};
}

// Interpolates row(hash) over the eight corners. step(hash, cell) hashes one more axis.
template <class Lanes, class Step, class Row>
WFRT_HD inline Lanes across_cell(const NoiseCell& cell, Step&& step, Row&& row) {
  const auto between = [&](Index hash, Index at, const Quad* weights, const auto& inner) {
    return inner(step(hash, at)) * repeated_quad<Lanes>(weights[0]) +
           inner(step(hash, at + 1)) * repeated_quad<Lanes>(weights[1]);
  };
  const auto corner = [&](Index hash) { return load_lanes<Lanes>(row(hash)); };
  const auto column = [&](Index hash) { return between(hash, cell.lower.z, cell.along_z, corner); };
  const auto side = [&](Index hash) { return between(hash, cell.lower.y, cell.along_y, column); };
  return between(0, cell.lower.x, cell.along_x, side);
}

template <class Lanes>
WFRT_HD inline Lanes lattice_lanes(const NoiseTables& noise, const NoiseCell& cell, int component) {
  return across_cell<Lanes>(
      cell, [&](Index hash, Index at) -> Index { return noise.hash[hash ^ (at % NoiseTables::period)]; },
      [&](Index hash) { return &noise.lattice[std::size_t{hash % 256} + 4 * component]; });
}

template <class Lanes>
WFRT_HD inline float row_total(const Lanes& lanes, int first = 0) {
  return (0.5F * lanes[first] + lanes[first + 1]) + (lanes[first + 2] + lanes[first + 3]);
}

constexpr double lattice_origin = 10000;

template <int components>
WFRT_HD inline Vec3f lattice_octaves(const SceneView& scene, const Turbulence& turbulence, Vec3d point) {
  const NoiseTables& noise = scene.texturing.noise[0];
  Octet xy{}, amplitude = repeated_quad<Octet>(quad_of(1));
  Quad z{};
  for (int octave = 0; octave < turbulence.octaves; ++octave) {
    const NoiseCell cell = noise_cell(point, lattice_origin);
    xy = xy + lattice_lanes<Octet>(noise, cell, 0) * amplitude;
    if constexpr (components == 3) z = z + lattice_lanes<Quad>(noise, cell, 2) * quad_of(amplitude[0]);
    point *= turbulence.lambda;
    amplitude = amplitude * repeated_quad<Octet>(quad_of(turbulence.omega));
  }
  return {row_total(xy), row_total(xy, 4), row_total(z)};
}

WFRT_HD inline float perlin_noise(const NoiseTables& noise, Vec3d point) {
  return row_total(across_cell<Quad>(
      noise_cell(point, 1664.023157213),
      [&](Index hash, Index at) -> Index { return (noise.perlin_hash[hash] + at) % NoiseTables::perlin_period; },
      [&](Index hash) { return &noise.perlin_gradients[4 * hash]; }));
}

WFRT_HD inline float scalar_noise(const NoiseTables& noise, Vec3d point, int generator) {
  if (generator == 3) return saturate(0.5F * (1.59F * perlin_noise(noise, point) + 0.985F));
  const float value = row_total(lattice_lanes<Quad>(noise, noise_cell(point, lattice_origin), 0));
  return saturate(generator == 2 ? (value + 1.05242F) * 0.48985582F : value + 0.5F);
}

// The sum of shape(noise, octave).
template <class Shaper>
WFRT_HD inline float scalar_octaves(const SceneView& scene, const Turbulence& turbulence, Vec3d point, int generator,
                                    Shaper&& shape) {
  float sum = 0, amplitude = 1;
  for (int octave = 0; octave < turbulence.octaves; ++octave) {
    sum += amplitude * shape(scalar_noise(scene.texturing.noise[0], point, generator), octave);
    point *= turbulence.lambda;
    amplitude *= turbulence.omega;
  }
  return sum;
}

}  // namespace

WFRT_OUTLINE WFRT_QUAD_KERNEL float noise_at(const SceneView& scene, const Vec3d& point, int generator) {
  return scalar_noise(scene.texturing.noise[0], point, generator_of(scene, generator));
}

WFRT_OUTLINE Vec3f vector_noise_at(const SceneView& scene, const Vec3d& point) {
  return vector_turbulence_at(scene, {.octaves = 1}, point);
}

WFRT_OUTLINE WFRT_QUAD_KERNEL Vec3f vector_turbulence_at(const SceneView& scene, const Turbulence& turbulence,
                                                         const Vec3d& point) {
  return lattice_octaves<3>(scene, turbulence, point);
}

WFRT_OUTLINE WFRT_QUAD_KERNEL Vec3f planar_turbulence_at(const SceneView& scene, const Turbulence& turbulence,
                                                         const Vec3d& point) {
  return lattice_octaves<2>(scene, turbulence, point);
}

WFRT_OUTLINE WFRT_QUAD_KERNEL float scalar_turbulence_at(const SceneView& scene, const Turbulence& turbulence,
                                                         const Vec3d& point, int generator) {
  generator = generator_of(scene, generator);
  return scalar_octaves(scene, turbulence, point, generator, [&](float noise, int octave) {
    return generator == 1 ? noise : octave == 0 ? saturate(2 * noise - 0.5F) : 2 * noise - 0.5F;
  });
}

WFRT_OUTLINE WFRT_QUAD_KERNEL float granite_value(const SceneView& scene, int generator, const Vec3d& point) {
  return scalar_octaves(scene, {}, point * 4, generator, [&](float noise, int) {
    return generator == 1 ? std::abs(0.5F - noise) : min(std::abs(1 - 2 * noise), 0.5F);
  });
}

WFRT_OUTLINE WFRT_QUAD_KERNEL float wrinkles_value(const SceneView& scene, int generator, const Vec3d& point) {
  return 0.5F * scalar_octaves(scene, {.octaves = 10}, point, generator,
                               [&](float noise, int) { return generator == 1 ? noise : saturate(2 * noise - 0.5F); });
}

WFRT_OUTLINE float turbulence_at(const SceneView& scene, const Turbulence& turbulence, Vec3d point) {
  return scalar_turbulence_at(scene, turbulence, point, 0);
}

}  // namespace wfrt
