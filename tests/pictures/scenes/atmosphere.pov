#version 3.7;
global_settings { assumed_gamma 1 }
#include "stage.inc"
camera { location <0, 1.5, -8> look_at 2 * y }
light_source { <-5, 9, -6> rgb 1 }
sky_sphere { pigment { bozo color_map { [0.4 rgb <0.2, 0.3, 0.8>] [0.8 rgb 1] } scale <0.4, 0.1, 0.4> } }
fog { fog_type 2 distance 6 rgb 0.8 fog_offset 0.2 fog_alt 0.3 turbulence 0.5 }
rainbow { direction z - 0.1 * y angle 22 width 5 distance 100 color_map { [0 rgbt <0, 0, 1, 1>] [0.5 rgbt <0, 1, 0, 0.5>] [1 rgbt <1, 0, 0, 0.6>] } }
