// Subsurface scattering: jade, wax and marble, lit from behind.
#version 3.7;
#declare Own_Light = on;
#include "studio.inc"
global_settings { mm_per_unit 25 subsurface { samples 160, 24 } }

light_source { <-16, 16, 12> rgb <2.4, 2.2, 1.9> area_light 4 * x, 4 * z, 5, 5 adaptive 1 jitter circular orient }
box { <-300, 0, -30>, <300, 0.005, 300> pigment { rgb <0.1, 0.11, 0.14> } finish { reflection 0.1 } }
#macro Translucent(Colour, Millimetres)
  pigment { Colour } finish { ambient 0.06 diffuse 0.9 specular 0.5 roughness 0.006 reflection 0.04 subsurface { translucency Millimetres } }
  interior { ior 1.45 }
#end

torus { 0.72, 0.32 rotate <90, 25, 0> translate <-2, 1.04, 0> Translucent(rgb <0.2, 0.75, 0.4>, <3, 6, 4>) }
difference {
  cylinder { 0, 2.1 * y, 0.7 }
  sphere { 2.3 * y, 0.68 }
  translate <0.1, 0, 0.6> Translucent(rgb <0.98, 0.6, 0.2>, <9, 5, 2>)
}
superellipsoid { <0.15, 0.15> scale 0.65 rotate 35 * y translate <1.9, 0.65, -0.6> Translucent(rgb <0.95, 0.85, 0.82>, <5, 3, 2.5>) }
