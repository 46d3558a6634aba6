#pragma once

#include "core/scene/photons.h"
#include "io/pov/language/parser.h"

namespace wfrt::pov {

// Reads "{ ... }" after `photons` in global_settings.
void parse_photon_settings(Parser& parser, PhotonSettings& photons);

}  // namespace wfrt::pov
