#version 3.7;
global_settings { assumed_gamma 1 }
#include "stage.inc"
camera { location <0, 2, -6> look_at y aperture 0.8 focal_point <1, 1, -1> blur_samples 32 variance 0 }
light_source { <-5, 9, -6> rgb 1 }
