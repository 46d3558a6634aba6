// `Declare=Projection=N` picks the camera.
#version 3.7;
global_settings { assumed_gamma 1 }
#include "stage.inc"
light_source { <-5, 9, -6> rgb 1 }
camera {
  #switch (Projection)
    #case (0) fisheye angle 200 #break
    #case (1) ultra_wide_angle angle 150 #break
    #case (2) omnimax #break
    #case (3) panoramic #break
    #case (4) spherical angle 300 120 #break
    #case (5) cylinder 1 angle 140 #break
    #case (6) cylinder 4 right 6 * x angle 90 #break
    #case (7) perspective normal { bumps 0.3 scale 0.3 } #break
  #end
  location <0, 1.5, -3> look_at y
}
