// A Cornell box. Only light that has bounced reaches the ceiling and the shadows.
#version 3.7;
global_settings { assumed_gamma 1 radiosity { recursion_limit 3 } }
#default { pigment { rgb 0.74 } finish { ambient 0 diffuse 1 } }

camera { location <0, 1.5, -6.6> look_at <0, 1.5, 0> right x * image_width / image_height angle 44 }
light_source {
  <0, 2.96, 0> rgb <1.7, 1.55, 1.3>
  area_light x, z, 5, 5 jitter adaptive 1
  spotlight point_at 0 radius 20 falloff 90 fade_distance 1.6 fade_power 2
}
box { <-0.5, 2.99, -0.5>, <0.5, 3, 0.5> finish { emission 1.5 diffuse 0 } no_radiosity }

box { <-2, -0.1, -1.6>, <2, 0, 1.5> }
box { <-2, 3, -1.6>, <2, 3.1, 1.5> }
box { <-2, 0, 1.5>, <2, 3, 1.6> }
box { <-2.1, -0.1, -1.6>, <-2, 3.1, 1.6> pigment { rgb <0.7, 0.05, 0.04> } }
box { <2, -0.1, -1.6>, <2.1, 3.1, 1.6> pigment { rgb <0.1, 0.5, 0.12> } }

box { <-0.5, 0, -0.5>, <0.5, 1.8, 0.5> rotate -20 * y translate <-0.85, 0, 0.45> }
sphere { <0.95, 0.6, -0.45>, 0.6 }
