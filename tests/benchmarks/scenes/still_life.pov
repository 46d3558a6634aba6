// Patterns, CSG and glass.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 }
camera { location <0, 7, -13> look_at <0, 0.5, 0> angle 50 }
light_source { <-10, 15, -12> rgb 1 }
light_source { <12, 9, -4> rgb 0.4 }
sky_sphere { pigment { gradient y colour_map { [0 rgb 0.8] [1 rgb <0.2, 0.4, 0.9>] } } }
plane { y, 0 pigment { wood turbulence 0.1 scale 0.6 rotate 80 * y } finish { reflection 0.15 } }
#for (I, -2, 2) #for (J, -1, 1)
  difference {
    intersection { box { -0.8, 0.8 } sphere { 0, 1.1 } }
    torus { 0.85, 0.2 }
    cylinder { -y, y, 0.4 }
    #if (mod(I + J + 3, 3) = 0)
      pigment { rgbf <0.9, 1, 0.95, 0.9> } finish { reflection 0.1 specular 0.6 } interior { ior 1.5 }
    #else
      pigment { marble turbulence 0.8 colour_map { [0 rgb 0.9] [1 rgb <0.5 + I / 5, 0.2, 0.4>] } }
      normal { bumps 0.2 scale 0.1 } finish { phong 0.5 }
    #end
    rotate 25 * I * y translate <2.4 * I, 0.8, 2.6 * J>
  }
#end #end
