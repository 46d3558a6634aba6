// Each function reads "{ ... }" after its keyword.
#pragma once

#include <vector>

#include "core/scene/atmosphere.h"
#include "io/pov/language/parser.h"
#include "io/pov/textures/texture_reader.h"

namespace wfrt::pov {

struct SkyModel {
  std::vector<PigmentModel> pigments;  // the topmost last
  Affine3d transform;
  Rgb emission = white();
};

struct RainbowModel {
  Rainbow rainbow{.distance = 1e7};  // but for its frame and pigment
  Vec3d direction, up{0, 1, 0};
  SharedPattern colours;

  // With no pigment.
  Rainbow record() const;
};

// A fog whose distance is zero is off. Its altitude may be zero too.
Fog parse_fog(Parser& parser);
SkyModel parse_sky_sphere(Parser& parser, TextureReader& textures);
RainbowModel parse_rainbow(Parser& parser, TextureReader& textures);

}  // namespace wfrt::pov
