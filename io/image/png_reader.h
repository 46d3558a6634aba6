#pragma once

#include <cstdio>

#include "io/image/image.h"

namespace wfrt {

// Nothing if the file does not start as a PNG does. Throws a std::runtime_error if it is a broken one.
std::optional<Image> read_png(std::FILE* file);

}  // namespace wfrt
