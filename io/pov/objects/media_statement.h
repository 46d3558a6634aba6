#pragma once

#include "io/model/medium.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

// Reads "{ ... }" after `media`.
MediumModel parse_medium(Parser& parser, TextureReader& textures);

}  // namespace wfrt::pov
