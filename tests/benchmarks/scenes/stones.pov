// Layered textures with turbulence, and bumps.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 }
camera { location <0, 6, -9> look_at -0.5 * y angle 55 }
light_source { <-10, 15, -12> rgb 1.2 }
#macro Stone(Colour)
  texture { pigment { granite turbulence 0.4 colour_map { [0 rgb Colour] [0.6 rgb Colour / 3] [1 rgb 0.9] } } }
  texture { pigment { marble turbulence 1 scale 0.7 colour_map { [0 rgbt <1, 1, 1, 0.2>] [0.15 rgbt 1] } }
            normal { wrinkles 0.2 scale 0.3 } finish { phong 0.6 } }
#end
plane { y, -1 pigment { wood turbulence 0.15 scale 0.5 rotate 85 * y } }
#for (I, -2, 2) #for (J, -1, 1)
  sphere { 0, 0.9 Stone(<0.5 + I / 5, 0.3, 0.4 + J / 4>) translate 2 * <I, 0, J> }
#end #end
