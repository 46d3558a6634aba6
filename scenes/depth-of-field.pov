// Only the red marble is in focus.
#version 3.7;
#declare Own_Camera = true;
#include "studio.inc"

camera {
  location <0, 2.4, -7> look_at <0, 0.4, 0> right x * image_width / image_height angle 38
  aperture 0.75 focal_point <0, 0.5, -0.3> blur_samples 32
}

#for (I, -2, 9)
  sphere {
    <0.72 * I, 0.5, 1.15 * I + 0.06 * I * I>, 0.5
    pigment { #if (I = 0) Coral #elseif (mod(I, 2) = 0) Navy #else Teal #end } finish { Glaze }
  }
#end
box { <-30, 0, -10>, <30, 0.001, 60> pigment { checker rgb 0.7, rgb 0.5 scale 0.5 rotate 32 * y } }
