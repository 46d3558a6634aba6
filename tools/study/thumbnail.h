#pragma once

#include <string>

#include "wavefront/backend.h"

namespace wfrt {

// Renders the picture small on the CPU, and gives it as the data URL of a PNG.
std::string thumbnail_url(const Scene& scene, RenderOptions options);

}  // namespace wfrt
