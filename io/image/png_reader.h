#pragma once

#include <cstdio>

#include "io/image/image.h"

namespace wfrt {

// Throws a std::runtime_error if the file is broken.
Image read_png(std::FILE* file);

}  // namespace wfrt
