// The scene that scripts/run renders when it is given none. It needs no include files.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 8 }

camera { location <0, 2.6, -8.5> look_at <0, 0.85, 0> right x * image_width / image_height angle 42 }
light_source { <-7, 10, -6> rgb <1.25, 1.15, 1> area_light 2.5 * x, 2.5 * z, 5, 5 adaptive 1 jitter }
light_source { <8, 6, -8> rgb <0.16, 0.2, 0.3> shadowless }
sky_sphere {
  pigment { gradient y color_map { [0 rgb <0.8, 0.85, 0.92>] [0.35 rgb <0.2, 0.38, 0.75>] } }
}
fog { distance 110 rgb <0.8, 0.85, 0.92> fog_type 2 fog_offset 0 fog_alt 0.5 }

plane {
  y, 0
  pigment { checker rgb <0.72, 0.7, 0.66>, rgb <0.07, 0.09, 0.13> rotate 25 * y }
  finish { ambient 0.15 diffuse 0.75 reflection 0.08 }
}
sphere {
  <-2.05, 1, 0.5>, 1
  pigment { rgb <0.7, 0.03, 0.015> }
  finish { ambient 0.12 diffuse 0.8 specular 0.6 roughness 0.004 reflection 0.05 }
}
sphere {
  <0, 1, -0.6>, 1
  pigment { rgbf <0.93, 1, 0.98, 0.97> }
  finish { ambient 0 diffuse 0.02 specular 0.8 roughness 0.001 reflection { 0.03, 1 fresnel } conserve_energy }
  interior { ior 1.5 }
}
sphere {
  <2.05, 1, 0.5>, 1
  pigment { rgb <1, 0.72, 0.3> }
  finish { ambient 0.02 diffuse 0.15 specular 0.9 roughness 0.01 metallic reflection { 0.75 metallic } }
}
