#pragma once

#include <filesystem>
#include <string_view>

#include "io/model/shape.h"

namespace wfrt {

// One unit to the em, from the origin along +x, and from z = 0 to `thickness`. Each character is moved by `offset`
// from where the one before puts it.
ShapeModel make_text(const std::filesystem::path& font, std::u32string_view text, double thickness, Vec2d offset);

}  // namespace wfrt
