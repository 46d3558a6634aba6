// Thin spokes and a receding pattern. Compare no option, --samples 3 and --aa 0.1.
#version 3.7;
#include "studio.inc"

disc { 0.001 * y, y, 30 pigment { checker rgb 0.7, rgb 0.2 scale 0.25 rotate 20 * y } }
union {
  torus { 1.5, 0.08 rotate 90 * x pigment { Coral } finish { Glaze } }
  sphere { 0, 0.16 texture { Brass } }
  #for (Spoke, 1, 48) cylinder { 0, 1.5 * y, 0.012 rotate 7.5 * Spoke * z pigment { Navy } } #end
  rotate -20 * y translate <0, 1.58, -1.2>
}
