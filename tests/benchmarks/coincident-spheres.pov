// Hard for an octree: 1,000 spheres in one place.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location -2.5 * z look_at 0 }
light_source { <-3, 5, -4> rgb 1 }
#for (I, 1, 1000)
  sphere { 0, 1 pigment { rgb <1, I / 1000, 0> } }
#end
