// Media: shafts of sunlight in dusty air, and a flame that glows by its density.
#version 3.7;
global_settings { assumed_gamma 1 }
#default { finish { ambient <0.03, 0.035, 0.055> diffuse 0.8 } }

camera { location <1.5, 1.9, -8.5> look_at <-0.4, 2.2, 0> right x * image_width / image_height angle 58 }
light_source { <-60, 42, -6> rgb <3, 2.3, 1.5> parallel point_at 0 }
light_source { <2.4, 1.7, -1.5> rgb <1.6, 0.6, 0.15> fade_distance 1.2 fade_power 2 media_interaction off }
background { rgb <1, 0.9, 0.7> }

// A hall with three arched windows.
difference {
  box { <-4.2, -1, -10>, <5.2, 7, 5.2> }
  box { <-4, 0, -9.8>, <5, 6.8, 5> }
  #for (Z, -2, 3, 2.5)
    box { <-5, 2.4, Z - 0.55>, <-3.9, 4.6, Z + 0.55> }
    cylinder { <-5, 4.6, Z>, <-3.9, 4.6, Z>, 0.55 }
  #end
  hollow pigment { rgb <0.75, 0.7, 0.62> }
}
#for (Z, -2, 3, 2.5)
  cylinder { <-4.1, 2.4, Z>, <-4.1, 5.2, Z>, 0.05 }
  #for (Y, 3.1, 4.6, 0.7) cylinder { <-4.1, Y, Z - 0.6>, <-4.1, Y, Z + 0.6>, 0.05 } #end
#end
box { <-4, -0.1, -9.8>, <5, 0.01, 5> pigment { checker rgb 0.7, rgb <0.3, 0.12, 0.08> } finish { reflection 0.08 } }

box {
  <-3.99, 0.02, -4>, <4.9, 6.7, 4.9> hollow pigment { rgbt 1 }
  interior { media {
    scattering { 1, 0.06 extinction 0.2 } method 2 samples 40 jitter 1
    density { bozo scale 1.2 color_map { [0.2 rgb 0.3] [0.8 rgb 1.5] } }
  } }
}

// A brazier.
union {
  cone { 0, 0.35, 0.7 * y, 0.08 }
  difference { sphere { 1.25 * y, 0.6 } plane { -y, -0.95 } }
  translate <2.4, 0, -1.5> pigment { rgb <0.5, 0.35, 0.15> } finish { specular 0.6 metallic }
}
sphere {
  0, 1.3 hollow no_shadow pigment { rgbt 1 }
  interior { media {
    emission 5 samples 30
    density {
      spherical warp { turbulence 0.55 lambda 2.6 }
      color_map { [0.2 rgb 0] [0.4 rgb <0.6, 0.05, 0>] [0.65 rgb <1, 0.4, 0.03>] [1 rgb <1, 0.9, 0.4>] }
    }
  } }
  scale <0.55, 1.1, 0.55> translate <2.4, 1.45, -1.5>
}
