#pragma once

#include <vector>

#include "core/scene/medium.h"
#include "io/model/texture.h"

namespace wfrt {

struct MediumModel {
  Medium medium;  // but for its extinction, densities and frame
  Rgb absorption;
  float scattered_extinction = 1;  // the share of the scattered light that is lost to a ray
  std::vector<PigmentModel> densities;
  Affine3d placement;  // of the densities
};

}  // namespace wfrt
