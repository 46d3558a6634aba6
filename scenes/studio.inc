// The floor, sky, camera and light that the small scenes share. Declare Own_Camera or Own_Light to replace one.
global_settings { assumed_gamma 1 max_trace_level 10 }
#default { finish { ambient 0.14 diffuse 0.75 } }

#ifndef (Own_Camera)
  camera { location <0, 4.2, -9.5> look_at <0, 0.9, 0> right x * image_width / image_height angle 38 }
#end
#ifndef (Own_Light)
  light_source { <-28, 44, -28> rgb <1.2, 1.15, 1.07> area_light 10 * x, 10 * z, 6, 6 adaptive 1 jitter circular orient }
#end
light_source { <32, 20, -36> rgb <0.13, 0.16, 0.22> shadowless }
sky_sphere { pigment { gradient y color_map { [0 rgb <0.85, 0.87, 0.9>] [0.6 rgb <0.25, 0.38, 0.65>] } } }
plane { y, 0 pigment { rgb <0.76, 0.74, 0.7> } }

#declare Coral = rgb <0.85, 0.16, 0.08>;
#declare Amber = rgb <0.95, 0.55, 0.08>;
#declare Teal = rgb <0.03, 0.42, 0.46>;
#declare Navy = rgb <0.03, 0.09, 0.3>;
#declare Ivory = rgb <0.9, 0.86, 0.76>;
#declare Glaze = finish { specular 0.5 roughness 0.006 reflection 0.04 }
#declare Brass = texture {
  pigment { rgb <1, 0.7, 0.28> }
  finish { ambient 0.05 diffuse 0.3 brilliance 2 specular 0.9 roughness 0.01 metallic reflection { 0.55 metallic } }
}
