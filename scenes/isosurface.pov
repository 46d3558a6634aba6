// Surfaces on which a function is zero: a gyroid cut to a ball, and a ring roughened by noise.
#version 3.7;
#include "studio.inc"
#include "functions.inc"

isosurface {
  function { max(abs(sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x)) - 0.3, f_r(x, y, z) - 7) }
  contained_by { sphere { 0, 7.1 } } max_gradient 1.9
  pigment { onion scale 7.1 color_map { [0.97 Teal] [0.98 Ivory] } } finish { Glaze }
  rotate 25 scale 0.2 translate <-1.45, 1.4, 0.3>
}
isosurface {
  function { f_torus(x, z, y, 0.9, 0.22) - 0.25 * f_noise3d(4 * x, 4 * y, 4 * z) }
  contained_by { box { <-1.4, -1.4, -0.5>, <1.4, 1.4, 0.5> } } max_gradient 2.5
  pigment { Coral } finish { Glaze }
  rotate 25 * y translate <1.7, 1.24, 0>
}
