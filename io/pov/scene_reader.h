#pragma once

#include "io/base/read_context.h"

namespace wfrt::pov {

// Reads `file`, or `text` in its place.
Scene read_pov(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context);

}  // namespace wfrt::pov
