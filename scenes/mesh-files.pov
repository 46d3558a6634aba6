// One mesh in each format. Those with no pigment here show the colours of their files.
#version 3.7;
#include "studio.inc"

mesh { "assets/stool.obj" rotate 10 * y translate <-2.3, 0, 0.6> }
mesh { "assets/knot.ply" texture { Brass } rotate 180 * z scale 1.4 translate <0.3, 1.12, 1.4> }
mesh { "assets/shell.m" finish { Glaze } scale 0.75 rotate 190 * y translate <-0.8, 0, -2.2> }
mesh {
  "assets/gem.stl" pigment { Coral } finish { specular 0.6 roughness 0.05 reflection 0.15 }
  rotate -48 * x rotate 150 * y scale 0.9 translate <2.1, 0.61, -0.7>
}
