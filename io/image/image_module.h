// The entry points of the modules around OpenImageIO and libtiff. They throw std::runtime_error.
#pragma once

#include <functional>

#include "io/base/module.h"
#include "io/image/band_format.h"
#include "io/image/image.h"

namespace wfrt {

using WriteAt = std::function<void(std::size_t offset, const void* bytes, std::size_t count)>;

struct ImageModule {
  Image (*read)(const std::filesystem::path& path);
  // `spec.bits` is 32 for floats.
  std::unique_ptr<BandFormat> (*open_format)(const PictureSpec& spec, const char* extension, WriteAt write);
};

inline const ImageModule& image_module() {
  return *static_cast<const ImageModule*>(load_module("images", "OpenImageIO"));
}

struct TiffModule {
  Image (*read)(const std::filesystem::path& path);
};

inline const TiffModule& tiff_module() { return *static_cast<const TiffModule*>(load_module("tiff", "libtiff")); }

}  // namespace wfrt
