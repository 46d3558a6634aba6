// Gradient noise. A corner of the lattice gives the dot product of a table row (value, gradient) with (1/2, offset).
// The rows of a cell's eight corners are interpolated whole, by weights that hold the offset along their axis in that
// axis's column, and the columns are added up last.
//
// Lanes in one cell share its look-ups. Lanes that are alone in theirs use the SIMD registers for the columns instead.
// Both ways do the same arithmetic.
#include "core/texture/patterns/noise.h"

#include "core/texture/patterns/noise_tables.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// The lower and the upper corner's weights along one axis: plain, and times the offset from that corner.
struct AxisWeights {
  Float plain[2], offset[2];
};

struct NoiseCells {
  UInt3 lower;
  AxisWeights weights[3];

  WFRT_INLINE NoiseCells(const Double3& point, double origin) {
    for (int axis = 0; axis < 3; ++axis) {
      // This leaves 24 bits of the fraction at the bottom of a double, and the cell above them.
      const Double fixed = point[axis] + (0x1.8p28 + origin);
      const UInt low = low_bits(fixed);
      lower.at(axis) = (high_bits(fixed) << 8 | low >> 24) & (NoiseTables::period - 1);
      const Float t = Float(Int(low & 0xFFFFFFU)) * 0x1p-24F, upper = t * t * (3 - (t + t));
      weights[axis] = {{1 - upper, upper}, {(1 - upper) * t, upper * (t - 1)}};
    }
  }
};

// A lattice hashes a corner axis by axis, and has a row for each hash.
struct GradientLattice {
  static constexpr double origin = 10000;
  const NoiseTables& noise;

  WFRT_INLINE Index step(Index hash, Index coordinate) const { return noise.hash[hash ^ coordinate]; }
  WFRT_INLINE const float* row(Index hash) const { return noise.lattice[hash % 256].values.data(); }
};

struct PerlinLattice {
  static constexpr double origin = 1664.023157213;
  const NoiseTables& noise;

  WFRT_INLINE Index step(Index hash, Index coordinate) const {
    return (noise.perlin_hash[hash] + coordinate) % NoiseTables::perlin_period;
  }
  WFRT_INLINE const float* row(Index hash) const { return &noise.perlin_gradients[4 * hash]; }
};

// Corner i is on the upper side along z, y or x if bit 0, 1 or 2 of i is set.
struct CornerRows {
  const float* rows[8];

  template <class Lattice>
  WFRT_INLINE CornerRows(const Lattice& lattice, Index3 lower) {
    const auto side = [](Index coordinate, int upper) {
      return upper != 0 ? (coordinate + 1) % NoiseTables::period : coordinate;
    };
    for (int x = 0; x < 2; ++x) {
      const Index plane = lattice.step(0, side(lower.x, x));
      for (int y = 0; y < 2; ++y) {
        const Index line = lattice.step(plane, side(lower.y, y));
        for (int z = 0; z < 2; ++z) rows[4 * x + 2 * y + z] = lattice.row(lattice.step(line, side(lower.z, z)));
      }
    }
  }
};

// Interpolates corner(i) by weight(axis, side).
template <class Corner, class Weight>
WFRT_INLINE auto interpolate(const Corner& corner, const Weight& weight) {
  const auto along = [&](int axis, auto lower, auto upper) {
    return mul_add(upper, weight(axis, 1), lower * weight(axis, 0));
  };
  const auto edge = [&](int first) { return along(2, corner(first), corner(first + 1)); };
  return along(0, along(1, edge(0), edge(2)), along(1, edge(4), edge(6)));
}

WFRT_INLINE Float sum_columns(const Float* columns) {
  return (0.5F * columns[0] + columns[1]) + (columns[2] + columns[3]);
}

// One component of the noise, for lanes that share these corners.
WFRT_INLINE Float in_shared_cell(const CornerRows& corners, const NoiseCells& cells, int component) {
  Float columns[4];
  for (int column = 0; column < 4; ++column) {
    columns[column] = interpolate([&](int i) { return Float(corners.rows[i][4 * component + column]); },
                                  [&](int axis, int side) {
                                    const AxisWeights& weights = cells.weights[axis];
                                    return column == axis + 1 ? weights.offset[side] : weights.plain[side];
                                  });
  }
  return sum_columns(columns);
}

#ifdef WFRT_SIMD
// A register's worth of one row's columns.
template <class Tag>
struct RowPart {
  hn::Vec<Tag> raw;

  WFRT_INLINE friend RowPart operator*(RowPart a, RowPart b) { return {hn::Mul(a.raw, b.raw)}; }
  WFRT_INLINE friend RowPart mul_add(RowPart a, RowPart b, RowPart c) { return {hn::MulAdd(a.raw, b.raw, c.raw)}; }
};

template <int components, class Lattice>
WFRT_INLINE void in_own_cells(const Lattice& lattice, const NoiseCells& cells, Mask active, Float* values) {
  alignas(64) float weights[3][2][4 * lane_count], sums[components][4 * lane_count];
  for (int axis = 0; axis < 3; ++axis) {
    for (int side = 0; side < 2; ++side) {
      const Float plain = cells.weights[axis].plain[side], offset = cells.weights[axis].offset[side];
      store_interleaved(weights[axis][side], plain, axis == 0 ? offset : plain, axis == 1 ? offset : plain,
                        axis == 2 ? offset : plain);
    }
  }
  for_each_lane(active, [&](int lane) {
    const CornerRows corners(lattice, get_lane(cells.lower, lane));
    // The columns of `count` components from `first` on.
    const auto take = [&]<int first, int count>() {
      constexpr hn::CappedTag<float, count == 3 ? 16 : 4 * count> part;
      using Part = RowPart<std::remove_const_t<decltype(part)>>;
      const Part sum =
          interpolate([&](int i) { return Part{hn::LoadU(part, corners.rows[i] + 4 * first)}; },
                      [&](int axis, int side) { return Part{hn::LoadDup128(part, &weights[axis][side][4 * lane])}; });
      alignas(64) float columns[hn::MaxLanes(part)];
      hn::Store(sum.raw, part, columns);
      for (int i = 0; i < count; ++i) memcpy(&sums[first + i][4 * lane], &columns[4 * i], 4 * sizeof(float));
    };
    take.template operator()<0, min(components, lane_count / 4)>();
    if constexpr (components > lane_count / 4) take.template operator()<2, 1>();
  });
  for (int component = 0; component < components; ++component) {
    Float columns[4];
    load_interleaved(sums[component], columns[0], columns[1], columns[2], columns[3]);
    values[component] = select(active, sum_columns(columns), values[component]);
  }
}
#endif

template <int components, class Lattice>
WFRT_INLINE Float3 lattice_noise(const Lattice& lattice, const Double3& point, Mask active) {
  const NoiseCells cells(point, Lattice::origin);
  Float values[3] = {0, 0, 0};
  while (any(active)) {
    const Index3 cell = get_lane(cells.lower, first_lane(active));
    const Mask same = active && cells.lower == UInt3(cell);
#ifdef WFRT_SIMD
    // Sharing pays only for so many lanes.
    if (count_lanes(same) < min<Index>(count_lanes(active), 2 + components)) {
      in_own_cells<components>(lattice, cells, active, values);
      break;
    }
#endif
    const CornerRows corners(lattice, cell);
    for (int i = 0; i < components; ++i) values[i] = select(same, in_shared_cell(corners, cells, i), values[i]);
    active &= !same;
  }
  return {values[0], values[1], values[2]};
}

WFRT_FLATTEN WFRT_HD_NOINLINE Float perlin_noise(const NoiseTables& noise, Passed<Double3> point, Mask active) {
  return lattice_noise<1>(PerlinLattice{noise}, point, active).x;
}

}  // namespace

// The constants bring each generator's values to POV-Ray's range.
WFRT_FLATTEN WFRT_HD_NOINLINE Float noise_at(const SceneView& scene, Passed<Double3> point, int generator,
                                             Mask active) {
  const NoiseTables& noise = scene.texturing.noise[0];
  generator = generator_of(scene, generator);
  if (generator == 3) return saturate(0.5F * (1.59F * perlin_noise(noise, point, active) + 0.985F));
  const Float value = lattice_noise<1>(GradientLattice{noise}, point, active).x;
  return saturate(generator == 2 ? (value + 1.05242F) * 0.48985582F : value + 0.5F);
}

template <int components>
WFRT_FLATTEN WFRT_HD_NOINLINE Float3 vector_noise_at(const SceneView& scene, const Double3& point, Mask active) {
  return lattice_noise<components>(GradientLattice{scene.texturing.noise[0]}, point, active);
}

#ifndef __CUDACC__
template Float3 vector_noise_at<2>(const SceneView&, const Double3&, Mask);
template Float3 vector_noise_at<3>(const SceneView&, const Double3&, Mask);
#endif

WFRT_HD_NOINLINE Float turbulence_at(const SceneView& scene, const Turbulence& turbulence, const Double3& point,
                                     int generator, Mask active) {
  generator = generator_of(scene, generator);
  return sum_octaves(turbulence, point, [&](const Double3& p, int octave) {
    const Float noise = noise_at(scene, p, generator, active);
    return generator == 1 ? noise : octave == 0 ? saturate(2 * noise - 0.5F) : 2 * noise - 0.5F;
  });
}

}  // namespace wfrt::inline WFRT_TARGET
