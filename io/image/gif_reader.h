#pragma once

#include <cstdio>

#include "io/image/image.h"

namespace wfrt {

// The first frame, as in POV-Ray without the screen about it. Throws a std::runtime_error if the file is broken.
Image read_gif(std::FILE* file);

}  // namespace wfrt
