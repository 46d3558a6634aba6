// Focal blur and an adaptive area light, on lathes.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 6 }
camera { location <2, 3, -9> look_at y angle 45 aperture 0.5 focal_point <0, 1, -3> blur_samples 40 }
light_source { <-10, 15, -12> rgb 1.2 area_light 4 * x, 4 * z, 5, 5 adaptive 1 jitter }
plane { y, 0 pigment { checker rgb 0.2, rgb 0.9 } finish { reflection 0.2 } }
#for (I, -1, 1) #for (J, -1, 2)
  union {
    lathe { quadratic_spline 6, <0, -0.2>, <0.6, 0>, <0.5, 0.25>, <0.2, 0.8>, <0.35, 1.2>, <0, 1.3> }
    sphere { 1.5 * y, 0.3 }
    pigment { rgb <0.8, 0.4 + I / 4, 0.2> } finish { phong 0.7 reflection 0.1 }
    translate <2 * I, 0, 3 * J>
  }
#end #end
