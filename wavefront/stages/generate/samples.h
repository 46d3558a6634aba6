// Sources of camera samples. Each has operator()(item, active) for lane_count of its items.
#pragma once

#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// A place on the picture to look through, in pixels from its top left corner.
struct CameraSample {
  Float2 at;
  Float2 lens;
  UInt cell;  // no_index for none
  UInt seed;
  UInt number = 0;  // within its pixel
};

// Some samples of every pixel in a grid, or in a list of its blocks.
struct GridSamples {
  PixelGrid grid;
  Range samples{0, 1};
  int side = 1;          // the samples form a square of this side...
  float centre = 0.5F;   // ...at this place in its cells,
  bool blurred = false;  // or are spread over the pixel and the lens
  const Index* blocks = nullptr;
  Index first_cell = 0;

  WFRT_INLINE CameraSample operator()(Index item, Mask /*active*/) const {
    const Index n = samples.first + item / block_size % samples.count, listed = item / block_size / samples.count;
    const Vec2<int> corner = grid.corner_of(blocks != nullptr ? blocks[listed] : listed);
    const Int place = Int(lane_numbers() + item % block_size), x = corner.x + (place & 3), y = corner.y + (place >> 2);
    const UInt pixel = pixel_seed(x, y);
    const Mask within = x < grid.rect.x + grid.rect.width && y < grid.rect.y + grid.rect.height;
    CameraSample sample{.at = {Float(x), Float(y)},
                        .cell = select(within, first_cell + grid.cells_at(x, y), UInt(no_index)),
                        .seed = hash_combine(pixel, n),
                        .number = n};
    if (blurred) {
      sample.at = sample.at + kronecker_sequence(UInt(n), hash_combine(~pixel, 0));
      sample.lens = sample_disc(r2_sequence(UInt(n), pixel));
      // Pixels with the same points of an area light would share one error, which JudgeBlur could not see.
      sample.number = sample.number + (pixel >> 16);
    } else {
      const int column = static_cast<int>(n) % side, row = static_cast<int>(n) / side;
      sample.at = sample.at + Vec2f{static_cast<float>(column) + centre, static_cast<float>(row) + centre} *
                                  (1 / static_cast<float>(side));
    }
    return sample;
  }
};

// Anti-aliasing method 1: side x side more samples in each listed pixel.
struct EdgeSamples {
  PixelGrid grid;
  const Index* pixels;  // the row in the upper half, and the column in the lower
  Index side;
  float jitter;

  WFRT_INLINE CameraSample operator()(Index item, Mask /*active*/) const {
    const Index per_pixel = side * side;
    const UInt counted = lane_numbers() + item % per_pixel, later = quotient(counted, per_pixel),
               n = counted - later * per_pixel;
    const UInt pixel = permute(load_lanes(pixels + item / per_pixel), later), row = quotient(n, side);
    const Int x = grid.rect.x + Int(pixel & 0xFFFFU), y = grid.rect.y + Int(pixel >> 16);
    const UInt seed = hash_combine(~pixel_seed(x, y), n);
    const Vec2f centre{0.5F, 0.5F};
    const Float2 within = Float2{Float(n - row * side), Float(row)} + centre + (unit_pair(seed) - centre) * jitter;
    return {.at = Float2{Float(x), Float(y)} + within * (1 / static_cast<float>(side)),
            .cell = grid.cells_at(x, y),
            .seed = seed,
            .number = n};
  }

 private:
  // For small numbers. SIMD has no division of integers.
  WFRT_INLINE static UInt quotient(UInt a, Index b) { return UInt((Float(a) + 0.5F) * (1 / static_cast<float>(b))); }
};

// One jittered sample in each square of a coarse grid over the picture, in blocks of 4 x 4. They have no film cells of
// their own.
struct PrepassSamples {
  PixelGrid squares;
  Index first_block;
  float spacing;  // in pixels
  Vec2f picture;
  Seed pass;

  WFRT_INLINE CameraSample operator()(Index item, Mask /*active*/) const {
    const Vec2<int> corner = squares.corner_of(first_block + item / block_size);
    const Int place = Int(lane_numbers() + item % block_size), x = corner.x + (place & 3), y = corner.y + (place >> 2);
    const UInt seed = hash_combine(pixel_seed(x, y), pass);
    const Float2 at = (Float2{Float(x), Float(y)} + unit_pair(seed)) * spacing;
    return {.at = at, .cell = select(at.x < picture.x && at.y < picture.y, 0U, no_index), .seed = seed};
  }
};

}  // namespace wfrt::inline WFRT_TARGET
