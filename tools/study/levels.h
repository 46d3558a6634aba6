// Pictures kept in memory as a file's 8-bit levels, and how two of them differ.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "io/image/pixel_encoder.h"
#include "wavefront/backend.h"

namespace wfrt {

class PictureLevels : public PixelSink {
 public:
  PictureLevels(const RenderOptions& options, OutputCurve curve);
  void put(const Rect& rect, const Pixel* pixels) override;

  Rect area;
  std::vector<std::uint8_t> rgba;  // row by row

 private:
  PixelEncoder encoder_;
};

class DiscardedPixels : public PixelSink {
  void put(const Rect& /*rect*/, const Pixel* /*pixels*/) override {}
};

// Rounding moves a few edges and highlights from one backend to the next. So pictures agree if the pixels that are off
// are few beside those that show something, which are the ones that are off from the commonest colour.
inline constexpr int tolerated_levels = 8;
inline constexpr double tolerated_share = 0.03;

struct Difference {
  std::vector<std::uint8_t> levels;  // for each pixel, in its most different channel
  long unequal = 0, off = 0, content = 0;
  int largest = 0;
  double mean = 0;

  double share() const { return static_cast<double>(off) / static_cast<double>(max(content, 1L)); }
  bool agrees() const { return share() <= tolerated_share; }
};

// The pictures have one size.
Difference difference_between(const PictureLevels& reference, const PictureLevels& other);

// Writes shares from 0 to 1, row by row, as a scale from black through violet, red and yellow to white.
void write_false_colours(const std::filesystem::path& path, int width, const std::vector<float>& shares);

}  // namespace wfrt
