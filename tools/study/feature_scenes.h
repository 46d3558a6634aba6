#pragma once

#include <string>
#include <vector>

namespace wfrt {

struct FeatureScene {
  std::string name, text;  // in POV-Ray's language
};

// Scenes of CSG, glass and functions, which need the larger GPU kernels that the knots do without.
std::vector<FeatureScene> feature_scenes();

}  // namespace wfrt
