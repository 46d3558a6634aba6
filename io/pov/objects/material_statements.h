// Each function reads "{ ... }" after its keyword.
#pragma once

#include "io/model/object.h"
#include "io/pov/language/parser.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

struct MaterialModel {
  TextureModel texture, interior_texture;
  std::shared_ptr<const InteriorModel> interior;
};

// Changes a copy of `base`, if there is one.
std::shared_ptr<const InteriorModel> parse_interior(Parser& parser, const std::shared_ptr<const InteriorModel>& base);
// Changes what an object has so far: new textures go on top, and transforms move the earlier ones too.
MaterialModel parse_material(Parser& parser, TextureReader& textures, MaterialModel material = {});

}  // namespace wfrt::pov
