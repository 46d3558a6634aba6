// Adaptive anti-aliasing: further rounds of samples where the first ones differ, by POV-Ray's two methods.
#pragma once

#include "wavefront/stages/generate/samples.h"

namespace wfrt::inline WFRT_TARGET {

// A sample, and its colour as it is compared with others.
struct AaSample {
  Radiance radiance;
  Float3 encoded;

  AaSample() = default;
  WFRT_INLINE AaSample(const Radiance& sample, float gamma)
      : radiance(sample), encoded(fast_pow(sample.colour, 1 / gamma)) {}

  WFRT_INLINE Float distance(const AaSample& other) const {
    const Float3 apart = abs(encoded - other.encoded);
    return apart.x + apart.y + apart.z + abs(radiance.transparency - other.radiance.transparency);
  }
};

// Takes the first round off the film. An item is a cell.
//   reads   the film
//   writes  samples
struct ReadAaSamples {
  static constexpr const char* name = "read_aa_samples";
  static constexpr StageKind kind = StageKind::film;

  Film film;
  float rays_per_cell, gamma;
  Queue<AaSample> samples;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    samples.store(slot, AaSample(film.mean(slot, rays_per_cell), gamma));
  }
};

// Method 1: lists the pixels that differ from a neighbour. An item is a cell of `batch`, which lies within `grid`.
//   reads   samples
//   writes  each cell's final number of samples
//   queues  pixels, as EdgeSamples reads them
struct MarkEdges {
  static constexpr const char* name = "mark_edges";
  static constexpr StageKind kind = StageKind::film;

  PixelGrid grid, batch;
  Queue<AaSample> samples;
  float threshold;
  float first_samples, edge_samples;
  float* sample_counts;
  Queue<UInt> edges;
  Index* edge_count;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    const Mask pixels = batch.pixels_from(slot);
    if (none(pixels)) return;
    const int x = batch.x(slot), y = batch.y(slot);
    const Index cell = grid.cell(x, y);
    const AaSample own = samples.load(cell);
    const auto from = [&](Index other) { return own.distance(samples.load(other)); };
    const Mask on_edge = pixels && max(max(from(cell - 1), from(cell + 1)),
                                       max(from(cell - grid.stride()), from(cell + grid.stride()))) >= threshold;
    store_lanes(sample_counts + cell, select(on_edge, first_samples + edge_samples, first_samples));
    if (none(on_edge)) return;
    const UInt pixel =
        (static_cast<Index>(y - grid.rect.y) << 16 | static_cast<Index>(x - grid.rect.x)) + lane_numbers();
    edges.store_compressed(push_index(edge_count, count_lanes(on_edge)), pixel, on_edge);
  }
};

// Method 2: a part of a pixel.
struct Square {
  Float2 corner;  // the top left one
  Float size;
  UInt cell;
  UInt seed;
  AaSample corners[4];  // row by row
};

// Method 2's rule: a square adds the mean of its corners to the film, unless they differ and it may still be split.
struct SubdivisionTest {
  Film film;
  Queue<Square> stack;
  Index top;
  Index* pushed;
  float threshold, least_size;

  WFRT_HD_NOINLINE void apply(const Square& square, Mask active) const {
    Float distance = 0;
    Radiance sum;
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < i; ++j) distance = max(distance, square.corners[i].distance(square.corners[j]));
      sum = {sum.colour + square.corners[i].radiance.colour,
             sum.transparency + square.corners[i].radiance.transparency};
    }
    const Mask splits = active && distance >= threshold && square.size > least_size;
    if (any(splits)) stack.store_compressed(top + push_index(pushed, count_lanes(splits)), square, splits);
    const Float weight = square.size * square.size * 0.25F;
    film.add(square.cell, {sum.colour * weight, sum.transparency * weight}, active && !splits);
  }
};

// Method 2: judges each pixel by the first round, which sampled its corners. An item is a cell of `batch`.
//   reads   samples
//   writes  the film
//   queues  squares
struct JudgePixels {
  static constexpr const char* name = "judge_pixels";
  static constexpr StageKind kind = StageKind::film;

  PixelGrid grid, batch;
  Queue<AaSample> samples;
  SubdivisionTest test;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    const Mask pixels = batch.pixels_from(slot);
    if (none(pixels)) return;
    const Int x = batch.x(slot) + Int(lane_numbers()), y = batch.y(slot);
    const Index cell = grid.cell(batch.x(slot), batch.y(slot)), below = cell + grid.stride();
    test.apply({.corner = {Float(x), Float(y)},
                .size = 1,
                .cell = cell + lane_numbers(),
                .seed = ~pixel_seed(x, y),
                .corners = {samples.load(cell), samples.load(cell + 1), samples.load(below), samples.load(below + 1)}},
               pixels);
  }
};

// Method 2: the five new points of each open square: the middles of its sides in reading order, then its centre.
// They come in blocks: one point for each of block_size squares.
struct SquareSamples {
  static constexpr Index per_square = 5;

  Queue<Square> open;
  Index open_count;
  Index first_cell;
  float jitter;  // in pixels

  WFRT_HD Index item_of(Index square, Index point) const {
    return (square / block_size * per_square + point) * block_size + square % block_size;
  }

  WFRT_INLINE CameraSample operator()(Index item, Mask /*active*/) const {
    const Index point = item / block_size % per_square,
                first = item / block_size / per_square * block_size + item % block_size;
    const Mask exists = Int(first + lane_numbers()) < static_cast<int>(open_count);
    if (none(exists)) return {.cell = no_index, .seed = 0};
    const Index place = point < 4 ? 2 * point + 1 : 4, column = place % 3, row = place / 3;
    const Square square = open.load(first);
    const UInt seed = hash_combine(square.seed, point);
    const Float2 at = square.corner + Vec2f{static_cast<float>(column), static_cast<float>(row)} * (square.size * 0.5F);
    return {.at = at + (unit_pair(seed) - Vec2f{0.5F, 0.5F}) * jitter,
            .cell = select(exists, first_cell + item + lane_numbers(), UInt(no_index)),
            .seed = seed,
            .number = (square.seed >> 24) * per_square + point};
  }
};

// Method 2: judges the quarters of each open square.
//   reads   open squares, and their new points on the film
//   writes  the film
//   queues  squares
struct SplitSquares {
  static constexpr const char* name = "split_squares";
  static constexpr StageKind kind = StageKind::film;

  SquareSamples samples;
  float gamma;
  SubdivisionTest test;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask active) const {
    const Square square = samples.open.load(slot);
    AaSample points[9];
    for (Index i = 0; i < 4; ++i) points[i / 2 * 6 + i % 2 * 2] = square.corners[i];
    WFRT_KEEP_LOOP
    for (Index n = 0; n < SquareSamples::per_square; ++n)
      points[n < 4 ? 2 * n + 1 : 4] = AaSample(test.film.mean(samples.first_cell + samples.item_of(slot, n), 1), gamma);
    const Float half = square.size * 0.5F;
    WFRT_KEEP_LOOP
    for (Index quarter = 0; quarter < 4; ++quarter) {
      const Index column = quarter % 2, row = quarter / 2, first = row * 3 + column;
      test.apply({.corner = square.corner + Vec2f{static_cast<float>(column), static_cast<float>(row)} * half,
                  .size = half,
                  .cell = square.cell,
                  .seed = hash_combine(square.seed, SquareSamples::per_square + quarter),
                  .corners = {points[first], points[first + 1], points[first + 3], points[first + 4]}},
                 active);
    }
  }
};

// Method 2: takes squares off the stack, where their quarters will overwrite them.
//   reads   the stack from `first` on
//   writes  open squares
struct PopSquares {
  static constexpr const char* name = "pop_squares";
  static constexpr StageKind kind = StageKind::film;

  Queue<Square> stack;
  Index first;
  Queue<Square> open;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    open.store(slot, stack.load(first + slot));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
