// Isosurfaces: a gyroid on noisy ground.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 }
#include "functions.inc"
camera { location <5, 5, -9> look_at 0 angle 50 }
light_source { <-10, 20, -15> rgb 1.2 }
background { rgb <0.6, 0.7, 0.9> }
isosurface {
  function { abs(sin(3 * x) * cos(3 * y) + sin(3 * y) * cos(3 * z) + sin(3 * z) * cos(3 * x)) - 0.25 }
  contained_by { sphere { 0, 2.2 } } max_gradient 5.5
  pigment { rgb <0.9, 0.5, 0.1> } finish { phong 0.5 }
}
isosurface {
  function { y + 3 - f_noise3d(x, 0, z) - 0.2 * f_noise3d(4 * x, 0, 4 * z) }
  contained_by { box { <-20, -3, -20>, <20, -1.8, 20> } } max_gradient 2.2
  pigment { rgb <0.3, 0.5, 0.2> }
}
