// Pictures as colours and as bumps, mapped onto a sphere, a cylinder and a box's own uv.
#version 3.7;
#include "studio.inc"

sphere {
  0, 1.3
  pigment { image_map { png "assets/planet.png" map_type 1 interpolate 2 } }
  normal { bump_map { png "assets/planet-height.png" map_type 1 interpolate 2 bump_size 4 } }
  finish { specular 0.15 }
  rotate <0, 40, 20> translate <0, 1.3, 0.5>
}
cylinder {
  0, 1.5 * y, 0.72
  pigment { image_map { png "assets/planet.png" map_type 2 interpolate 2 } scale <1, 1.501, 1> }
  finish { Glaze }
  translate <-2.3, 0, -0.3>
}
box {
  0, 1
  uv_mapping
  texture {
    pigment { image_map { png "assets/tiles.png" interpolate 2 } scale <1 / 4, 1 / 3, 1> }
    normal { bump_map { png "assets/tiles-height.png" interpolate 2 bump_size 5 } scale <1 / 4, 1 / 3, 1> }
    finish { Glaze }
  }
  translate -0.5 * (x + z) scale 1.25 rotate 30 * y translate <2.2, 0, -0.6>
}
