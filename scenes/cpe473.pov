// The CPE 473 course's dialect: render it with --dialect cpe473. Add --soft-shadows 2 for penumbras.
camera { location <0, 2, 12> up <0, 0.6, 0> right <0.8, 0, 0> look_at <0, 0.4, 0> }
light_source { <-10, 16, 14> color rgb <1.2, 1.2, 1.2> }

plane { <0, 1, 0>, -1 pigment { color rgb <0.75, 0.75, 0.72> } finish { ambient 0.35 diffuse 0.6 reflection 0.15 } }
plane { <0, 0, 1>, -8 pigment { color rgb <0.35, 0.5, 0.7> } finish { ambient 0.4 diffuse 0.5 } }

sphere {
  <0, 0, 0>, 1.5
  pigment { image_map { png "assets/planet.png" } }
  finish { ambient 0.3 diffuse 0.75 specular 0.3 roughness 0.2 }
  translate <-2.6, 0.5, 0>
}
mesh { "assets/shell.m" finish { ambient 0.3 diffuse 0.7 } scale 1.8 rotate <0, -15, 0> translate <2.4, -1, 0> }
triangle {
  <-1.8, -1, -3>, <1.8, -1, -3>, <0, 2.6, -3>
  uv_vectors <0, 0>, <1, 0>, <0.5, 1>
  pigment { image_map { png "assets/tiles.png" } }
  finish { ambient 0.35 diffuse 0.7 }
}
sphere {
  <0, -0.2, 3>, 0.8
  pigment { color rgbf <0.9, 1, 1, 0.85> }
  finish { specular 1 roughness 0.08 reflection 0.2 refraction 1 ior 1.33 }
}
