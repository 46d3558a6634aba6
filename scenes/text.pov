// Lettering from TrueType outlines, standing and engraved.
#version 3.7;
#include "studio.inc"

#macro Centred(Words)
  #local Line = text { ttf "timrom.ttf" Words 0.16, 0 }
  object { Line translate -max_extent(Line).x / 2 * x }
#end

union {
  object { Centred("wfrt") scale 2.6 translate <0, 0.9, 0.2> texture { Brass } }
  difference {
    box { <-2.9, 0, 0>, <2.9, 0.9, 1.2> pigment { Navy } }
    object { Centred("a wavefront ray tracer") scale 0.6 translate <0, 0.3, -0.07> pigment { Ivory } }
  }
  rotate -14 * y translate -0.8 * z
}
