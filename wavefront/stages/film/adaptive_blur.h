#pragma once

#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// Ends a round of focal blur. The difference between the round's mean and that of the rounds before estimates a pixel's
// error. A single pixel's estimate is too noisy to trust, so blocks of 4 x 4 stop together. An item is a listed block.
//   reads   the film: the earlier rounds in the grid's cells, and this one in as many cells after them
//   writes  the film, where it moves the round to the others; each cell's number of samples
//   queues  the blocks that need another round
struct JudgeBlur {
  static constexpr const char* name = "judge_blur";
  static constexpr StageKind kind = StageKind::film;

  PixelGrid grid;
  const Index* blocks;  // null for all
  Film film;
  float earlier_samples, round_samples;
  float most_variance;  // of a pixel's mean, in the levels of the file from 0 to 1
  float* sample_counts;
  Index* open_blocks;
  Index* open_count;

  WFRT_HD void operator()(const SceneView& scene, Index item) const {
    const Index block = blocks != nullptr ? blocks[item] : item;
    const Vec2<int> corner = grid.corner_of(block);
    const float samples = earlier_samples + round_samples;
    float squares = 0;
    for (int i = 0; i < 16; ++i) {
      const Index cell = grid.cell(corner.x + i % 4, corner.y + i / 4), fresh = grid.cells() + cell;
      const Rgb before = min(film.colour(cell) * (1 / earlier_samples), white()),
                now = min(film.colour(fresh) * (1 / round_samples), white());
      // A square root stands for the file's curve. Its slope ends a little above black, as sRGB's does.
      const Rgb slope_squared = scene.settings.output.srgb && scene.settings.output.gamma < 1.5F
                                    ? Rgb::all(0.5F) / (abs(before + now) + Rgb::all(0.01F))
                                    : white();
      squares += dot((now - before) * (now - before), slope_squared);
      for (int channel = 0; channel < 4; ++channel) film.cells[cell].sums[channel] += film.cells[fresh].sums[channel];
      film.cells[fresh] = {};
      sample_counts[cell] = samples;
    }
    const float variance = squares / (16 * 3) * (earlier_samples * round_samples / square(samples));
    if (!(variance <= most_variance)) open_blocks[push_index(open_count)] = block;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
