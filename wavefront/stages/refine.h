// Adaptive anti-aliasing, as further rounds of samples where the first ones differ, and the film's last stage.
#pragma once

#include "wavefront/stages/generate.h"

namespace wfrt {

// A sample, and how it looks when it is compared with others.
struct AaSample {
  Exposure exposure;
  Rgb encoded;

  AaSample() = default;
  WFRT_HD AaSample(const Exposure& sample, float gamma)
      : exposure(sample),
        encoded{fast_pow(sample.colour.x, 1 / gamma), fast_pow(sample.colour.y, 1 / gamma),
                fast_pow(sample.colour.z, 1 / gamma)} {}

  WFRT_HD float distance(const AaSample& other) const {
    return dot(abs(encoded - other.encoded), white()) + std::abs(exposure.transparency - other.exposure.transparency);
  }
};

// Reads the first round off the film.
struct ReadAaSamples {
  static constexpr const char* name = "read_aa_samples";
  static constexpr StageKind kind = StageKind::film;

  Film film;
  Queue<AaSample> looks;
  float samples, gamma;

  // Only AVX-512 converts the film's 64-bit sums as SIMD, so that is a step of its own.
  template <class Lanes>
  WFRT_HD void over(const SceneView& /*scene*/, const Lanes& lanes) const {
    Each<Exposure, Lanes> means;
    lanes.in_turn([&](Slot slot) { means.store(slot, film.mean(slot.index(), samples)); });
    lanes.together([&](Slot slot) { looks.store(slot, AaSample(means[slot], gamma)); });
  }
};

// Method 1: lists the cells of the batch that differ from a neighbour.
struct MarkEdges {
  static constexpr const char* name = "mark_edges";
  static constexpr StageKind kind = StageKind::film;

  PixelGrid grid;
  Rect batch;
  Queue<AaSample> looks;
  float threshold;
  Index* marks;  // 1 or 0 for each cell
  Index* list;
  Index* count;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const int x = grid.x(slot), y = grid.y(slot);
    if (!contains(batch, x, y)) return;
    const AaSample look = looks[slot];
    const auto from = [&](int dx, int dy) { return look.distance(looks[grid.cell(x + dx, y + dy)]); };
    const bool on_edge = max(max(from(-1, 0), from(1, 0)), max(from(0, -1), from(0, 1))) >= threshold;
    marks[slot.index()] = on_edge ? 1 : 0;
    if (on_edge) list[take_place(count)] = slot.index();
  }
};

// Method 1: side x side more samples in each listed cell.
struct EdgeSamples {
  PixelGrid grid;
  const Index* list;
  Index side;
  float jitter;

  WFRT_HD Sample operator()(Slot item) const {
    const Index cell = list[item.index() / (side * side)], n = item.index() % (side * side), column = n % side,
                row = n / side;
    const int x = grid.x(cell), y = grid.y(cell);
    const Seed seed = derive(~pixel_seed(x, y), n);
    const Vec2f centre{0.5F, 0.5F};
    const Vec2f within =
        Vec2f{static_cast<float>(column), static_cast<float>(row)} + centre + (unit_pair(seed) - centre) * jitter;
    const float step = 1 / static_cast<float>(side);
    return {Vec2f{static_cast<float>(x), static_cast<float>(y)} + within * step, {}, cell, seed, step * step};
  }
};

// Method 2: a part of a pixel whose corners differ.
struct Square {
  Vec2f corner;  // the top left one
  float size;
  Index cell;
  Seed seed;
  AaSample looks[4];  // row by row
};

// Method 2's rule: a square adds the mean of its corners to the film, unless they differ and it may still be split.
struct SquareJudge {
  Film film;
  Queue<Square> stack;
  Index top;
  Index* count;
  float threshold, least_size;

  WFRT_HD void judge(const Square& square) const {
    float distance = 0;
    Exposure sum;
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < i; ++j) distance = max(distance, square.looks[i].distance(square.looks[j]));
      sum = {sum.colour + square.looks[i].exposure.colour, sum.transparency + square.looks[i].exposure.transparency};
    }
    if (distance >= threshold && square.size > least_size) return stack.store(top + take_place(count), square);
    const float weight = square.size * square.size / 4;
    film.add(square.cell, sum.colour * weight);
    film.add_transparency(square.cell, sum.transparency * weight);
  }
};

// Method 2: judges each pixel of the batch by the first round, which sampled its corners.
struct JudgePixels {
  static constexpr const char* name = "judge_pixels";
  static constexpr StageKind kind = StageKind::film;

  PixelGrid grid;
  Rect batch;
  Queue<AaSample> looks;
  SquareJudge judge;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const int x = grid.x(slot), y = grid.y(slot);
    if (!contains(batch, x, y)) return;
    judge.judge(
        {{static_cast<float>(x), static_cast<float>(y)},
         1,
         slot.index(),
         ~pixel_seed(x, y),
         {looks[slot], looks[grid.cell(x + 1, y)], looks[grid.cell(x, y + 1)], looks[grid.cell(x + 1, y + 1)]}});
  }
};

// Method 2: the five new points of each open square: the odd ones of its 3 x 3 points, then its centre.
struct SquareSamples {
  static constexpr Index per_square = 5;
  Queue<Square> open;
  Index first_cell;
  float jitter;  // in pixels

  WFRT_HD Sample operator()(Slot item) const {
    const Square square = open[item.index() / per_square];
    const Index n = item.index() % per_square, point = n < 4 ? 2 * n + 1 : 4, column = point % 3, row = point / 3;
    const Seed seed = derive(square.seed, n);
    const Vec2f at = square.corner + Vec2f{static_cast<float>(column), static_cast<float>(row)} * (square.size / 2);
    return {at + (unit_pair(seed) - Vec2f{0.5F, 0.5F}) * jitter,
            {},
            first_cell + item.index(),
            seed,
            square.size * square.size / 4};
  }
};

// Method 2: judges the quarters of each open square.
struct SplitSquares {
  static constexpr const char* name = "split_squares";
  static constexpr StageKind kind = StageKind::film;

  SquareSamples samples;
  SquareJudge judge;
  float gamma;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const Square square = samples.open[slot];
    const auto probe = [&](Index n) {
      return AaSample(judge.film.mean(samples.first_cell + slot.index() * SquareSamples::per_square + n, 1), gamma);
    };
    const AaSample points[9] = {square.looks[0], probe(0),        square.looks[1], probe(1),       probe(4),
                                probe(2),        square.looks[2], probe(3),        square.looks[3]};
    for (Index quarter = 0; quarter < 4; ++quarter) {
      const Index column = quarter % 2, row = quarter / 2, first = row * 3 + column;
      const float half = square.size / 2;
      judge.judge({square.corner + Vec2f{static_cast<float>(column), static_cast<float>(row)} * half,
                   half,
                   square.cell,
                   derive(square.seed, SquareSamples::per_square + quarter),
                   {points[first], points[first + 1], points[first + 3], points[first + 4]}});
    }
  }
};

// Method 2: copies squares off the stack, where their quarters will overwrite them.
struct TakeSquares {
  static constexpr const char* name = "take_squares";
  static constexpr StageKind kind = StageKind::film;

  Queue<Square> open, stack;
  Index first;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    open.store(slot, stack[first + slot.index()]);
  }
};

// Writes the batch's pixels, row by row. An item is a cell of the grid.
struct Develop {
  static constexpr const char* name = "develop";
  static constexpr StageKind kind = StageKind::film;

  PixelGrid grid;
  Rect batch;
  Film film;
  const Index* marks;  // null without method 1
  float samples, edge_samples;
  bool alpha;
  Pixel* pixels;

  WFRT_HD void operator()(const SceneView& /*scene*/, Slot slot) const {
    const int x = grid.x(slot), y = grid.y(slot);
    if (!contains(batch, x, y)) return;
    const Exposure mean =
        film.mean(slot.index(), marks != nullptr && marks[slot.index()] != 0 ? samples + edge_samples : samples);
    // Highlights on clear glass must not vanish with it, so brightness counts as cover.
    const float cover = alpha ? clamp(max(1 - mean.transparency, grey(mean.colour)), 0.0F, 1.0F) : 1;
    pixels[(y - batch.y) * batch.width + x - batch.x] = {mean.colour, cover};
  }
};

}  // namespace wfrt
