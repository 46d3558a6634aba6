#pragma once

#include <algorithm>
#include <array>

#include "io/image/image.h"

namespace wfrt {

// RGBA for each index. Entries that a file leaves out are opaque black.
struct Palette {
  static constexpr int size = 256;

  Palette() { entries.fill({0, 0, 0, 255}); }

  std::array<std::array<std::uint8_t, 4>, size> entries;
};

// Fills the image's samples, of 3 or 4 channels, from its indices.
inline void look_up_palette(Image& image, const Palette& palette, int channels) {
  std::vector<std::uint8_t> samples(image.indices.size() * channels);
  std::uint8_t* out = samples.data();
  for (const std::uint8_t index : image.indices) out = std::copy_n(palette.entries[index].data(), channels, out);
  image.channels = channels;
  image.samples = std::move(samples);
}

}  // namespace wfrt
