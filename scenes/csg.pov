// Solids cut from one another.
#version 3.7;
#include "studio.inc"

difference {
  intersection { box { -1, 1 pigment { Coral } } sphere { 0, 1.35 pigment { Navy } } }
  cylinder { -2 * x, 2 * x, 0.62 }
  cylinder { -2 * y, 2 * y, 0.62 }
  cylinder { -2 * z, 2 * z, 0.62 }
  pigment { Amber }
  rotate 30 * y translate <-1.55, 1, 0>
}
difference {
  union {
    #for (Shell, 0, 3)
      difference {
        sphere { 0, 1.25 - 0.3 * Shell } sphere { 0, 1.07 - 0.3 * Shell }
        pigment { #if (mod(Shell, 2) = 0) Teal #else Ivory #end } finish { Glaze }
      }
    #end
  }
  box { 0, <2, 2, -2> }
  cutaway_textures
  rotate 55 * y translate <1.6, 1.25, 0.3>
}
