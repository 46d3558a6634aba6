// Radiosity: a room that the sun lights through a window.
#version 3.7;
global_settings { assumed_gamma 1 radiosity { count 200 error_bound 0.5 recursion_limit 2 pretrace_end 0.01 } }
camera { location <3.5, 1.8, -4.5> look_at <-1, 1.2, 1> angle 70 }
light_source { <-50, 35, 10> rgb <3, 2.7, 2.3> }
background { rgb <1.5, 2, 3> }
#default { finish { diffuse 0.8 } }
difference {
  box { <-4.2, -0.2, -5.2>, <4.2, 3.7, 4.2> }
  box { <-4, 0, -5>, <4, 3.5, 4> }
  box { <-5, 1, -2>, <-3, 3, 2.5> }
  pigment { rgb 0.9 }
}
sphere { <0.5, 0.7, 1.5>, 0.7 pigment { rgb <0.8, 0.2, 0.1> } }
box { 0, <1, 1.6, 1> rotate 25 * y translate <-2.5, 0, 2.5> pigment { rgb <0.2, 0.5, 0.8> } }
torus { 0.6, 0.2 translate <0, 0.2, -1> pigment { rgb <0.9, 0.7, 0.2> } }
