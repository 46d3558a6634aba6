// Light takes on the colour of each pane that it passes. Compare --shadows darkest and --shadows opaque.
#version 3.7;
#declare Own_Light = true;
#include "studio.inc"

light_source { <-12, 36, 44> rgb 1.5 }

#macro Pane(Place, Tint)
  union {
    disc { 0, z, 1 pigment { rgbf Tint + <0, 0, 0, 0.9> } }
    torus { 1, 0.04 rotate 90 * x texture { Brass } }
    translate Place + 1.04 * y
  }
#end
Pane(<-1.9, 0, 0.6>, <0.15, 0.8, 0.9, 0>)
Pane(<-0.6, 0, 1.1>, <1, 0.85, 0.15, 0>)
Pane(<1, 0, 0.7>, <0.95, 0.2, 0.55, 0>)
sphere { <2.4, 0.5, -0.2>, 0.5 pigment { Ivory } finish { Glaze } }
