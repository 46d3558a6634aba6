// Photons: caustics through glass, and the cardioid within a ring of metal.
#version 3.7;
#declare Own_Light = on;
#declare Own_Camera = on;
#include "studio.inc"
global_settings { photons { spacing 0.008 } }

camera { location <0, 7, -8> look_at <0, 0.2, -0.2> right x * image_width / image_height angle 42 }
light_source { <-16, 13, 14> rgb <1.5, 1.4, 1.25> photons { refraction on reflection on } }
#declare Clear = finish { ambient 0 diffuse 0 specular 0.8 roughness 0.001 reflection { 0, 1 fresnel } conserve_energy }

box { <-9, 0, -9>, <9, 0.01, 9> pigment { rgb <0.2, 0.22, 0.28> } }
sphere { <-2.2, 0.91, 1.2>, 0.9 pigment { rgbf <1, 0.8, 0.45, 1> } finish { Clear } interior { ior 1.5 } photons { target collect off } }
torus {
  0.7, 0.28 translate <-1.6, 0.3, -1.7>
  pigment { rgbf <0.55, 0.95, 0.95, 1> } finish { Clear } interior { ior 1.5 } photons { target collect off }
}
difference {
  cylinder { 0, 0.7 * y, 1.55 }
  cylinder { -y, y, 1.48 }
  translate <1.7, 0, 0> texture { Brass } finish { reflection { 0.9 metallic } } photons { target collect off }
}
