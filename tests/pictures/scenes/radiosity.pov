#version 3.7;
global_settings { assumed_gamma 1 radiosity { count 100 error_bound 0.5 recursion_limit 1 } }
#include "stage.inc"
camera { location <0, 4, -7> look_at 0.7 * y }
light_source { <-5, 9, -1> rgb 0.6 }
