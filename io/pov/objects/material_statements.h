// Each function reads "{ ... }" after its keyword.
#pragma once

#include "io/model/object.h"
#include "io/pov/language/parser.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

struct MaterialModel {
  TextureModel texture, interior_texture;
  SharedInterior interior;
};

// Changes a copy of `base`, if there is one.
SharedInterior parse_interior(Parser& parser, TextureReader& textures, const SharedInterior& base);
// Changes what an object has so far: new textures go on top, and transforms move the earlier ones too.
MaterialModel parse_material(Parser& parser, TextureReader& textures, MaterialModel material = {});

// Takes `refraction` or `reflection` in the photons block of an object or a light, and sets MaterialFlag bits.
bool accept_photon_switch(Parser& parser, std::uint16_t& flags);

}  // namespace wfrt::pov
