// Hard for an octree: 5,000 slivers, each right across the scene.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location -3.5 * z look_at 0 }
light_source { <-3, 5, -4> rgb 1 }
#declare Stream = seed(1);
#macro Anywhere() (2 * <rand(Stream), rand(Stream), rand(Stream)> - 1) #end
#for (I, 1, 5000)
  #local Tip = Anywhere();
  triangle { Anywhere(), Tip, Tip + 0.004 * Anywhere() pigment { rgb 0.8 } }
#end
