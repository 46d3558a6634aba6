#pragma once

#include <cstdint>
#include <vector>

#include "io/image/picture_writer.h"

namespace wfrt {

// Turns pixels into a file's samples: grey or RGB and perhaps alpha, in the host's byte order. Integer samples are
// clipped, rounded to the nearest level and not multiplied by alpha; float samples are linear, unclipped and multiplied
// by it.
class PixelEncoder {
 public:
  // The spec's `bits` are 8 or 16 for integers and 32 for floats.
  explicit PixelEncoder(const PictureSpec& spec);

  int pixel_bytes() const { return spec_.channels() * spec_.bits / 8; }
  // The first pixel is at (x, y), which only dithering cares about.
  void encode(const Pixel* pixels, int count, std::uint8_t* out, int x = 0, int y = 0) const;

 private:
  void build_table();
  template <class Sample, class Curve>
  void encode_with(const Pixel* pixels, int count, std::uint8_t* out, Curve curve) const;

  PictureSpec spec_;
  // For 8 bits. The floats from `floor_` to 1 fall into buckets by their upper bits, and a bucket holds at most one
  // step between levels. Its entry plus a float's lower bits carries into the next level exactly at that step.
  std::vector<std::uint32_t> table_;
  float floor_ = 0;
};

}  // namespace wfrt
