// Solid patterns as colours, and as bumps on the last two.
#version 3.7;
#include "studio.inc"

#declare Wood = color_map { [0.2 rgb <0.6, 0.3, 0.1>] [0.9 rgb <0.2, 0.07, 0.02>] }
#declare Samples = array[7] {
  texture { pigment { marble turbulence 0.9 color_map { [0 Navy] [0.25 Ivory] [1 rgb 0.9] } } finish { Glaze } },
  texture { pigment { wood turbulence 0.06 color_map { Wood } scale 0.14 rotate <20, 50, 0> } finish { Glaze } },
  texture { pigment { agate color_map { [0 Teal] [0.6 Ivory] [1 Amber] } } finish { Glaze } },
  texture { pigment { crackle color_map { [0.03 Navy] [0.07 Amber] [1 Coral] } scale 0.35 } finish { Glaze } },
  texture { pigment { granite color_map { [0.2 rgb 0.03] [0.5 rgb <0.6, 0.35, 0.3>] [0.8 Ivory] } } finish { Glaze } },
  texture { pigment { Teal } normal { ripples 0.8 scale 0.3 translate <-0.3, 0.5, -0.6> } finish { Glaze } },
  texture { Brass normal { bumps 0.35 scale 0.1 } }
}
#for (I, 0, 6)
  sphere {
    0, 0.78 texture { Samples[I] }
    #if (I < 4) translate <1.75 * I - 2.625, 0.78, 2.6> #else translate <1.9 * (I - 5), 0.78, -1.5> #end
  }
#end
