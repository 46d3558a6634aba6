#pragma once

#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// Turns sums into pixels. An item is a cell of `batch`, which lies within `grid`.
//   reads   the film, and each cell's number of samples if they differ
//   writes  the batch's pixels, row by row, and up to lane_count more
struct Resolve {
  static constexpr const char* name = "resolve";
  static constexpr StageKind kind = StageKind::film;

  PixelGrid grid, batch;
  Film film;
  const float* sample_counts;
  float samples;  // of each cell, if there are no sample_counts
  bool alpha;
  Pixel* pixels;

  WFRT_HD void operator()(const SceneView& /*scene*/, Index slot, Mask /*active*/) const {
    if (none(batch.pixels_from(slot))) return;
    const int x = batch.x(slot), y = batch.y(slot);
    const Index cell = grid.cell(x, y);
    const Radiance mean = film.mean(cell, sample_counts != nullptr ? load_lanes(sample_counts + cell) : samples);
    // Highlights on clear glass must not vanish with it, so brightness counts as cover.
    const Float cover = alpha ? saturate(max(1 - mean.transparency, luminance(mean.colour))) : 1;
    Pixel* first = pixels + static_cast<std::size_t>(y - batch.rect.y) * batch.rect.width + (x - batch.rect.x);
    store_interleaved(reinterpret_cast<float*>(first), mean.colour.x, mean.colour.y, mean.colour.z, cover);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
