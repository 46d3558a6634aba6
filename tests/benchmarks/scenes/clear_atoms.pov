// Translucent spheres, whose shadow rays cross many surfaces.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 }
camera { location <9, 7, -16> look_at 0 angle 50 }
light_source { <10, 30, -30> rgb 1 area_light 3 * x, 3 * y, 3, 3 adaptive 1 }
background { rgb 1 }
#declare Noise = seed(3);
#for (I, -3, 3) #for (J, -2, 2) #for (K, -2, 2)
  sphere { 1.4 * <I, J, K>, 0.5 + 0.2 * rand(Noise)
           pigment { rgbt <rand(Noise), 0.4, rand(Noise), 0.6> } finish { ambient 0.2 phong 0.6 } }
#end #end #end
