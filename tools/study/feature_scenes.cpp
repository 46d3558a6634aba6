#include "tools/study/feature_scenes.h"

namespace wfrt {

std::vector<FeatureScene> feature_scenes() {
  // Sixteen copies of the scene's Item, which lies within 1 of the origin.
  const auto grid_of = [](const char* item) {
    return std::string(R"(#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 8 }
camera { location <4, 7, -10> look_at <0, -0.5, 0> angle 54 }
light_source { <-15, 30, -25> rgb 1.2 }
plane { y, -1 pigment { checker rgb 0.35 rgb 0.6 } }
#declare Item = )") +
           item + R"(
#for (I, 0, 15) object { Item rotate I * 20 * y translate 2.3 * <mod(I, 4) - 1.5, 0, div(I, 4) - 1.5> } #end
)";
  };
  return {{"grid_csg", grid_of(R"(difference {
  intersection { box { -0.8, 0.8 } sphere { 0, 1 } }
  cylinder { -x, x, 0.45 } cylinder { -y, y, 0.45 } cylinder { -z, z, 0.45 }
  pigment { rgb <0.9, 0.5, 0.2> } finish { specular 0.4 }
})")},
          {"grid_glass", grid_of(R"(sphere {
  0, 0.95 pigment { rgbf <0.8, 1, 0.9, 0.9> } finish { specular 0.6 reflection 0.1 } interior { ior 1.5 }
})")},
          {"grid_functions", grid_of(R"(isosurface {
  function { sqrt(x * x + y * y + z * z) - 0.8 + 0.12 * sin(7 * x) * sin(7 * y) * sin(7 * z) }
  max_gradient 2 pigment { rgb <0.3, 0.5, 0.9> } finish { specular 0.4 }
})")}};
}

}  // namespace wfrt
