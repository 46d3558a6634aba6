// Conversions of samples that the readers of several formats share.
#pragma once

#include <algorithm>
#include <limits>

#include "io/image/image.h"

namespace wfrt {

// The value of white.
template <class Sample>
inline constexpr Sample full_sample = std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;

// `value` is 1 for white, and not negative if the sample is an integer.
template <class Sample>
Sample nearest_sample(double value) {
  if constexpr (std::is_integral_v<Sample>) value = std::min(value, 1.0) * full_sample<Sample> + 0.5;
  return static_cast<Sample>(value);
}

// The field of `bits` bits that begins `offset` bits into the bytes, counted from the high end of each.
inline std::uint32_t packed_field(const std::uint8_t* bytes, std::size_t offset, int bits) {
  const std::size_t end = offset + bits, end_byte = (end + 7) / 8;
  std::uint64_t window = 0;
  for (std::size_t i = offset / 8; i < end_byte; ++i) window = window << 8 | bytes[i];
  return window >> (8 * end_byte - end) & ((std::uint64_t{1} << bits) - 1);
}

// For files that store their colours multiplied by alpha.
inline void divide_by_alpha(Image& image) {
  std::visit(
      [channels = image.channels]<class Sample>(std::vector<Sample>& samples) {
        for (std::size_t pixel = 0; pixel < samples.size(); pixel += channels) {
          const double alpha = samples[pixel + channels - 1];
          for (std::size_t i = pixel; alpha > 0 && i < pixel + channels - 1; ++i)
            samples[i] = nearest_sample<Sample>(samples[i] / alpha);
        }
      },
      image.samples);
}

// For files whose fourth byte may be alpha or padding. Padding is zero in every pixel.
inline void drop_padding_alpha(Image& image) {
  auto& samples = std::get<std::vector<std::uint8_t>>(image.samples);
  const std::size_t pixels = samples.size() / 4;
  for (std::size_t i = 0; i < pixels; ++i) {
    if (samples[4 * i + 3] != 0) return;
  }
  for (std::size_t i = 0; i < 3 * pixels; ++i) samples[i] = samples[i + i / 3];
  samples.resize(3 * pixels);
  image.channels = 3;
}

// Turns the first four channels from the light that cyan, magenta, yellow and black ink leave into RGB, with no colour
// profile. A fifth is alpha.
inline void mix_inks(Image& image) {
  std::visit(
      [channels = image.channels]<class Sample>(std::vector<Sample>& samples) {
        constexpr double full = full_sample<Sample>;
        std::size_t out = 0;
        for (std::size_t pixel = 0; pixel < samples.size(); pixel += channels) {
          const double shade = samples[pixel + 3] / (full * full);
          for (int i = 0; i < 3; ++i) samples[out++] = nearest_sample<Sample>(samples[pixel + i] * shade);
          if (channels > 4) samples[out++] = samples[pixel + 4];
        }
        samples.resize(out);
      },
      image.samples);
  --image.channels;
}

}  // namespace wfrt
