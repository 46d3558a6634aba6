#pragma once

#include <cstdint>
#include <vector>

#include "core/picture.h"
#include "core/scene.h"

namespace wfrt {

// Turns pixels into a file's samples: RGB or RGBA, in the host's byte order. Integer samples are clipped, rounded to
// the nearest level and not multiplied by alpha; float samples are linear, unclipped and multiplied by it.
class PixelEncoder {
 public:
  // `sample_bytes` is 1 or 2 for integers and 4 for floats.
  PixelEncoder(OutputCurve curve, int sample_bytes, bool alpha);

  int pixel_bytes() const { return sample_bytes_ * (alpha_ ? 4 : 3); }
  void encode(const Pixel* pixels, int count, std::uint8_t* out) const;

 private:
  void build_table();
  template <class Sample, class Curve>
  void encode_with(const Pixel* pixels, int count, std::uint8_t* out, Curve curve) const;

  OutputCurve curve_;
  int sample_bytes_;
  bool alpha_;
  // For 8 bits. The floats from `floor_` to 1 fall into buckets by their upper bits, and a bucket holds at most one
  // step between levels. Its entry plus a float's lower bits carries into the next level exactly at that step.
  std::vector<std::uint32_t> table_;
  float floor_ = 0;
};

}  // namespace wfrt
