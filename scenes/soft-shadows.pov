// A shadow is sharp where its object stands, and widens with distance.
#version 3.7;
#declare Own_Light = true;
#include "studio.inc"

light_source { <-40, 32, 24> rgb <1.7, 1.58, 1.4> area_light 9 * x, 9 * z, 9, 9 adaptive 1 jitter circular orient }

#for (I, 0, 4)
  cylinder { 0, (1 + 0.35 * I) * y, 0.13 translate <-2.6 + 0.45 * I, 0, -1.4 + I> pigment { Teal } finish { Glaze } }
#end
torus { 0.8, 0.14 rotate <90, -55, 0> translate <1.2, 0.94, 1.2> pigment { Coral } finish { Glaze } }
sphere { <-0.3, 0.45, -1.8>, 0.45 pigment { Amber } finish { Glaze } }
