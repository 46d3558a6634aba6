#version 3.7;
global_settings { assumed_gamma 1 }
#include "stage.inc"
camera { location <0, 4, -7> look_at 0.7 * y }
light_source { <-5, 5, -3> rgb 0.5 area_light 2 * x, 2 * z, 5, 5 }
light_source { <5, 5, 2> rgb <0.6, 0.4, 0.2> area_light 2 * x, 2 * z, 9, 9 adaptive 1 circular orient jitter }
light_source { <0, 1, -3> rgb 0.2 area_light 3 * x, y, 4, 2 area_illumination }
disc { <-2.5, 1.5, -2>, y, 0.8 pigment { rgbf <1, 1, 0, 0.8> } }
