// About 30,000 atoms and as many bonds, written with a macro and loops as people do by hand.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 }
camera { location <38, 30, -52> look_at 0 angle 55 }
light_source { <20, 90, -80> rgb 1 }
light_source { <90, 10, -20> rgb 0.3 }
background { rgb 1 }
#declare Noise = seed(7);
#macro Atom(Place, Colour)
  sphere { Place, 0.3 + 0.1 * rand(Noise) pigment { rgb Colour } finish { phong 0.7 } }
  cylinder { Place, Place + x, 0.08 pigment { rgb 0.7 } }
#end
#for (I, -15, 15) #for (J, -15, 15) #for (K, -15, 15)
  Atom(<I, J, K>, (mod(I + J + K, 2) = 0 ? <0.9, 0.2, 0.1> : <0.1, 0.4, 0.9>))
#end #end #end
