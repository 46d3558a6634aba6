#version 3.7;
global_settings { assumed_gamma 1 }
#include "stage.inc"
camera { location <0, 4, -7> look_at 0.7 * y }
light_source { <-4, 6, -3> rgb <0.8, 0.6, 0.2> spotlight point_at -2 * x radius 10 falloff 20 }
light_source { <4, 6, -2> rgb <0.2, 0.5, 0.8> cylinder point_at 2 * x radius 1 falloff 1.8 }
light_source { <0, 0.6, -2.5> rgb <0.9, 0.2, 0.6> fade_distance 1 fade_power 2 looks_like { sphere { 0, 0.1 pigment { rgb 1 } finish { emission 1 } } } }
light_source { <9, 5, 9> rgb 0.2 parallel point_at 0 }
light_source { <0, 9, -9> rgb 0.1 shadowless }
light_source { <-3, 9, 3> rgb y projected_through { box { <-3.4, 4, 2.6>, <-2.6, 4.1, 3.4> } } }
light_group { light_source { <9, 2, -5> rgb x } sphere { <3.5, 0.5, 2>, 0.5 pigment { rgb 1 } } }
