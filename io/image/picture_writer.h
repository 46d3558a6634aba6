// Writing a picture while it is rendered.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "core/scene/picture.h"
#include "core/scene/scene.h"

namespace wfrt {

enum class PictureFormat { png, ppm, tga, bmp, jpeg, tiff, exr, hdr };

// By the extension, in any letter case.
std::optional<PictureFormat> picture_format_of(const std::filesystem::path& path);
// With its dot.
const char* extension_of(PictureFormat format);

struct PictureSpec {
  std::filesystem::path path;  // "-" is standard output
  PictureFormat format = PictureFormat::png;
  int width = 0, height = 0;
  int bits = 8;          // or 16, for PNG, PPM and TIFF
  bool alpha = false;    // PPM, JPEG and HDR have none, and show the picture over black
  OutputCurve curve;     // EXR and HDR hold linear light: they take its power but not its sRGB curve
  float file_gamma = 0;  // above 0, 1 / this power takes the place of the sRGB curve
  bool grey = false;     // one 16-bit channel, for PNG and PPM
  bool dither = false;   // ordered, for 8 bits except in JPEG
  int jpeg_quality = 92;
  std::function<void(std::string_view)> receiver;  // if set, commit() gives it the file in pieces, and `path` is unused

  int channels() const { return (grey ? 1 : 3) + (alpha ? 1 : 0); }
};

// A picture that cannot be written. The message names the file and the reason.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Pixels that are never put are opaque black. Until commit() succeeds, the output's name keeps what it had.
class PictureWriter : public PixelSink {
 public:
  virtual void commit() = 0;
};

// Throws an OutputError now if the output cannot be written. put() and commit() throw one if writing fails later.
std::unique_ptr<PictureWriter> open_picture(const PictureSpec& spec);

}  // namespace wfrt
