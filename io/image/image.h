// Reading images, for textures and height fields.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "io/base/error.h"

namespace wfrt {

inline void check_image_size(std::int64_t width, std::int64_t height) {
  if (width <= 0 || height <= 0) throw std::runtime_error("the image is empty");
  if (width > (std::int64_t{1} << 29) / height) throw std::runtime_error("the image has more than 2^29 pixels");
}

// An image's values as its file stores them: no curve is applied, and colour is not multiplied by alpha.
struct Image {
  int width = 0, height = 0;
  int channels = 0;  // 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA
  // Row by row from the top, a pixel's channels together. Integers use their type's whole range.
  std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>> samples;
  // Each pixel's index in the palette, if the file has one. `samples` holds their colours.
  std::vector<std::uint8_t> indices;

  // Found from the content: "png", "jpeg", "targa", "bmp", "gif", "tiff", "pnm", "iff", "hdr", "openexr" and so on.
  std::string format;
  bool srgb_chunk = false;            // a PNG says that it is sRGB
  std::optional<double> gamma_chunk;  // a PNG says that linear = stored ^ this, as 2.2

  bool has_alpha() const { return channels % 2 == 0; }
  // Whether some pixel is not opaque.
  bool has_holes() const;
  // Channel 0, 1, 2 or 3 of the pixel as RGBA, from 0 to 1 unless the file holds floats.
  float value(int x, int y, int channel) const;
};

// Throws a SceneError at `where` if the file is missing or broken. An image is decoded once for as long as its file
// does not change, so the frames of an animation share it. Safe to call from several threads.
std::shared_ptr<const Image> read_image(const std::filesystem::path& path, const SourceLocation& where);
// Throws a std::runtime_error if the bytes are broken, or of another format.
Image decode_png_or_jpeg(std::span<const std::uint8_t> bytes);

// The sRGB level of a linear value.
inline double linear_to_srgb(double v) { return v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055; }

}  // namespace wfrt
