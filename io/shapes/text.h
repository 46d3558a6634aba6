#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "io/model/object.h"

namespace wfrt {

// An outline font. Each glyph is made once, and all texts share it. Throws BadShape if the file cannot be read.
class Font {
 public:
  explicit Font(const std::filesystem::path& path);
  ~Font();

  // A union of glyphs: one unit to the em, from the origin along +x, and from z = 0 to `thickness`. Each character is
  // moved by `offset` from where the one before puts it.
  SharedCompound text(std::u32string_view characters, double thickness, Vec2d offset);

 private:
  class Face;
  std::unique_ptr<Face> face_;
};

}  // namespace wfrt
