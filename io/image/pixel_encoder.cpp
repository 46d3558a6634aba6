#include "io/image/pixel_encoder.h"

#include <bit>
#include <cstring>
#include <limits>

namespace wfrt {
namespace {

constexpr int bucket_bits = 14;
constexpr std::uint32_t bucket_size = 1U << bucket_bits;

// NaN becomes `low`.
float clip_sample(float v, float low = 0) { return min(max(low, v), 1.0F); }

double apply_curve(const OutputCurve& curve, double v) {
  if (!curve.srgb) return v;
  if (curve.gamma != 1) v = std::pow(v, curve.gamma);
  return v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
}

template <class Sample>
Sample nearest_level(double v) {
  return static_cast<Sample>(std::floor(v * std::numeric_limits<Sample>::max() + 0.5));
}

// The bits of the least float that reaches the level. Positive floats are ordered as their bits are.
std::uint32_t first_float_of(const OutputCurve& curve, int level) {
  std::uint32_t below = 0, reaching = std::bit_cast<std::uint32_t>(1.0F);
  while (reaching - below > 1) {
    const std::uint32_t middle = (below + reaching) / 2;
    (nearest_level<std::uint8_t>(apply_curve(curve, std::bit_cast<float>(middle))) >= level ? reaching : below) =
        middle;
  }
  return reaching;
}

}  // namespace

PixelEncoder::PixelEncoder(OutputCurve curve, int sample_bytes, bool alpha)
    : curve_(curve), sample_bytes_(sample_bytes), alpha_(alpha) {
  if (sample_bytes == 1) build_table();
}

void PixelEncoder::build_table() {
  const std::uint32_t first_bucket = (first_float_of(curve_, 1) - 1) >> bucket_bits;
  floor_ = std::bit_cast<float>(first_bucket << bucket_bits);
  for (int level = 1; level <= 255; ++level) {
    const std::uint32_t last_below = first_float_of(curve_, level) - 1;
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
  const bool with_alpha = alpha_;
  for (const Pixel* pixel = pixels; pixel != pixels + count; ++pixel) {
    Rgb colour = pixel->colour;
    const float alpha = pixel->alpha;
    if (std::is_integral_v<Sample> && with_alpha && alpha > 1e-6F) colour = colour / alpha;
    store(curve(colour.x));
    store(curve(colour.y));
    store(curve(colour.z));
    if (!with_alpha) continue;
    if constexpr (std::is_integral_v<Sample>) {
      store(nearest_level<Sample>(clip_sample(alpha)));
    } else {
      store(clip_sample(alpha));
    }
  }
}

void PixelEncoder::encode(const Pixel* pixels, int count, std::uint8_t* out) const {
  if (!table_.empty()) {
    const std::uint32_t first_bucket = std::bit_cast<std::uint32_t>(floor_) >> bucket_bits;
    encode_with<std::uint8_t>(pixels, count, out, [table = table_.data(), first_bucket, low = floor_](float v) {
      const auto bits = std::bit_cast<std::uint32_t>(clip_sample(v, low));
      return (table[(bits >> bucket_bits) - first_bucket] + bits % bucket_size) >> bucket_bits;
    });
  } else if (sample_bytes_ == 1) {
    encode_with<std::uint8_t>(pixels, count, out, [this](float v) {
      return nearest_level<std::uint8_t>(apply_curve(curve_, clip_sample(v)));
    });
  } else if (sample_bytes_ == 2) {
    encode_with<std::uint16_t>(pixels, count, out, [this](float v) {
      return nearest_level<std::uint16_t>(apply_curve(curve_, clip_sample(v)));
    });
  } else {
    const float power = curve_.srgb ? curve_.gamma : 1;
    encode_with<float>(pixels, count, out, [power](float v) { return power == 1 ? v : std::pow(max(0.0F, v), power); });
  }
}

}  // namespace wfrt
