// Reflection, refraction, total internal reflection, and one medium within another.
#version 3.7;
#include "studio.inc"

#declare Clear = finish { ambient 0 diffuse 0 specular 0.8 roughness 0.001 reflection { 0, 1 fresnel } conserve_energy }

box { <-3.2, 0, -1.8>, <3.2, 0.05, 3> pigment { checker Ivory, Navy scale 0.4 } }
sphere { <-1.9, 1.06, 0>, 1 pigment { rgbf <0.96, 1, 1, 0.96> } finish { Clear } interior { ior 1.5 } }
sphere { <-1.9, 1.06, 0>, 0.42 pigment { rgbf <1, 0.6, 0.2, 1> } finish { Clear } interior { ior 1.2 } }
box {
  -0.6, 0.6 rotate 35 * y translate <0.2, 0.66, -0.6>
  pigment { rgbf <0.7, 0.95, 0.9, 0.96> } finish { Clear } interior { ior 1.5 }
}
sphere { <1.95, 1.05, 0.9>, 1 pigment { rgb 0.9 } finish { ambient 0 diffuse 0.05 specular 1 roughness 0.002 reflection 0.85 } }
