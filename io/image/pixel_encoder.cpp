#include "io/image/pixel_encoder.h"

#include <bit>
#include <cstring>
#include <limits>

#include "io/image/image.h"

namespace wfrt {
namespace {

constexpr int bucket_bits = 14;
constexpr std::uint32_t bucket_size = 1U << bucket_bits;

// NaN becomes `low`.
float clip_sample(float v, float low = 0) { return min(max(low, v), 1.0F); }

double apply_curve(const PictureSpec& spec, double v) {
  const OutputCurve& curve = spec.curve;
  if (!curve.srgb) return v;
  if (spec.file_gamma > 0) return std::pow(v, curve.gamma / spec.file_gamma);
  if (curve.gamma != 1) v = std::pow(v, curve.gamma);
  return linear_to_srgb(v);
}

template <class Sample>
Sample nearest_level(double v) {
  return static_cast<Sample>(std::floor(v * std::numeric_limits<Sample>::max() + 0.5));
}

// The bits of the least float that reaches the level. Positive floats are ordered as their bits are.
std::uint32_t first_float_of(const PictureSpec& spec, int level) {
  std::uint32_t below = 0, reaching = std::bit_cast<std::uint32_t>(1.0F);
  while (reaching - below > 1) {
    const std::uint32_t middle = (below + reaching) / 2;
    (nearest_level<std::uint8_t>(apply_curve(spec, std::bit_cast<float>(middle))) >= level ? reaching : below) = middle;
  }
  return reaching;
}

// From -1/2 to 1/2 of a level, by Bayer's 4x4 matrix.
double dither_offset(int x, int y) {
  constexpr int order[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  return (order[y % 4][x % 4] - 7.5) / 16;
}

}  // namespace

PixelEncoder::PixelEncoder(const PictureSpec& spec) : spec_(spec) {
  if (spec.bits == 8 && !spec.dither) build_table();
}

void PixelEncoder::build_table() {
  const std::uint32_t first_bucket = (first_float_of(spec_, 1) - 1) >> bucket_bits;
  floor_ = std::bit_cast<float>(first_bucket << bucket_bits);
  for (int level = 1; level <= 255; ++level) {
    const std::uint32_t last_below = first_float_of(spec_, level) - 1;
    const std::size_t bucket = (last_below >> bucket_bits) - first_bucket;
    if (bucket < table_.size()) return table_.clear();  // the curve is too steep for a table
    table_.resize(bucket + 1, (level - 1) << bucket_bits);
    table_.back() += bucket_size - 1 - last_below % bucket_size;
  }
  table_.resize((std::bit_cast<std::uint32_t>(1.0F) >> bucket_bits) - first_bucket + 1, 255 << bucket_bits);
}

template <class Sample, class Curve>
void PixelEncoder::encode_with(const Pixel* pixels, int count, std::uint8_t* out, Curve curve) const {
  const auto store = [&out](Sample sample) {
    std::memcpy(out, &sample, sizeof sample);
    out += sizeof sample;
  };
  const bool with_alpha = spec_.alpha, only_grey = sizeof(Sample) == 2 && spec_.grey;
  for (const Pixel* pixel = pixels; pixel != pixels + count; ++pixel) {
    Rgb colour = pixel->colour;
    const float alpha = pixel->alpha;
    if (std::is_integral_v<Sample> && with_alpha && alpha > 1e-6F) colour = colour / alpha;
    if (only_grey) {
      store(curve(luminance(colour)));
    } else {
      store(curve(colour.x));
      store(curve(colour.y));
      store(curve(colour.z));
    }
    if (!with_alpha) continue;
    if constexpr (std::is_integral_v<Sample>) {
      store(nearest_level<Sample>(clip_sample(alpha)));
    } else {
      store(clip_sample(alpha));
    }
  }
}

void PixelEncoder::encode(const Pixel* pixels, int count, std::uint8_t* out, int x, int y) const {
  if (!table_.empty()) {
    const std::uint32_t first_bucket = std::bit_cast<std::uint32_t>(floor_) >> bucket_bits;
    encode_with<std::uint8_t>(pixels, count, out, [table = table_.data(), first_bucket, low = floor_](float v) {
      const auto bits = std::bit_cast<std::uint32_t>(clip_sample(v, low));
      return (table[(bits >> bucket_bits) - first_bucket] + bits % bucket_size) >> bucket_bits;
    });
  } else if (spec_.bits == 8) {
    for (int i = 0; i < count; ++i) {
      const double offset = spec_.dither ? dither_offset(x + i, y) / 255 : 0;
      encode_with<std::uint8_t>(pixels + i, 1, out + i * pixel_bytes(), [this, offset](float v) {
        return nearest_level<std::uint8_t>(apply_curve(spec_, clip_sample(v)) + offset);
      });
    }
  } else if (spec_.bits == 16) {
    encode_with<std::uint16_t>(pixels, count, out, [this](float v) {
      return nearest_level<std::uint16_t>(apply_curve(spec_, clip_sample(v)));
    });
  } else {
    const float power = spec_.curve.srgb ? spec_.curve.gamma : 1;
    encode_with<float>(pixels, count, out, [power](float v) { return power == 1 ? v : std::pow(max(0.0F, v), power); });
  }
}

}  // namespace wfrt
