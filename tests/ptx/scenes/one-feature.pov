// A scene for the lean kernels, to which `Declare=Case=N` adds one feature. So nothing else in it can call for the
// kernel variant that the feature needs. scripts/ptx-check renders every case.
#version 3.7;
#include "functions.inc"
global_settings { assumed_gamma 1 }
background { rgb <0.2, 0.3, 0.5> }
plane { y, -1 pigment { rgb 0.7 } hollow }
triangle { <-3, -1, 1>, <-1, -1, 2>, <-2, 2, 2> pigment { rgb <0.2, 0.8, 0.2> } finish { reflection 0.3 } }
cylinder { <2, -1, 1>, <2.4, 1, 1>, 0.4 pigment { rgb <0.9, 0.8, 0.1> } }

#macro View() location <0, 1.5, -3.5> look_at 0 #end
#macro Ball() sphere { 0, 1 #end
#macro Corners() <-1.5, -1, 0>, <1.5, -1, 0>, <0, 1.5, 0> #end
#macro Ring() union { #for (I, 0, 199) sphere { vrotate(x / 2, I * 1.8 * z), 0.2 } #end #end
#declare Red = pigment { rgb <1, 0.2, 0.2> }
#declare Blue = pigment { rgb <0.2, 0.2, 1> }
#declare Clear = pigment { rgbf <1, 0.6, 0.3, 0.8> }
camera { View() }
light_source { <-4, 6, -2> rgb 1 }

#switch (Case)
  // Lights
  #case (0) Ball() pigment { Red } finish { phong 1 specular 0.5 metallic brilliance 2 irid { 0.4 thickness 0.3 } } } #break
  #case (1) Ball() pigment { Red } } light_source { <4, 4, -2> rgb 1 area_light 2 * x, 2 * z, 5, 5 adaptive 1 jitter } #break
  #case (2) Ball() pigment { Red } } light_source { <4, 4, -2> rgb 1 spotlight point_at 0 radius 5 falloff 20 } #break
  #case (3) light_source { <0, 6, 0> rgb 1 projected_through { sphere { 3 * y, 0.7 } } } #break
  #case (4) light_group { light_source { <4, 4, -2> rgb 1 } Ball() pigment { Red } } } #break

  // Shadows
  #case (5) Ball() pigment { Clear } } #break
  #case (6) Ball() pigment { Clear } interior { ior 1.5 } no_shadow } #break
  #case (7) Ball() pigment { Clear } interior { ior 1.3 fade_distance 1 fade_power 2 fade_color <0, 1, 0> } } #break
  #case (8) Ball() pigment { Clear } interior { ior 1.3 caustics 1 } } #break
  #case (9) Ball() pigment { checker rgbf 1 rgb 0.5 scale 0.6 } } #break
  #case (10) plane { y, 4 pigment { Clear } hollow } #break
  #case (11) box { -0.8, 0.8 pigment { Clear } interior { ior 1.3 } rotate 30 } #break
  #case (12) Ball() pigment { Clear } } light_source { <4, 4, -2> rgb 1 area_light x, z, 3, 3 } #break

  // Instances
  #case (13) #declare R = Ring() } #for (I, -4, 4) object { R translate I / 2 * x pigment { Red } } #end #break
  #case (14) #declare R = Ring() pigment { Clear } } #for (I, -4, 4) object { R translate I / 2 * x } #end #break
  #case (15) #declare R = Ring() pigment { bozo } } #for (I, -4, 4) object { R translate I / 2 * x } #end #break

  // Skies, fog and cameras
  #case (16) sky_sphere { pigment { Red } } #break
  #case (17) sky_sphere { pigment { gradient y } pigment { Clear } } #break
  #case (18) fog { distance 6 rgb 0.8 } #break
  #case (19) fog { fog_type 2 distance 3 rgb 0.8 fog_alt 0.5 turbulence 1 } #break
  #case (20) fog { distance 9 rgb 0.8 } light_source { <4, 4, -2> rgb 1 media_attenuation on } #break
  #case (21) rainbow { angle 20 width 15 distance 1 direction z color_map { [0 rgbt <1, 0, 0, 0.5>] [1 rgbt 0.5] } } #break
  #case (22) camera { orthographic View() angle 70 } #break
  #case (23) camera { ultra_wide_angle View() angle 120 } #break
  #case (24) camera { View() normal { bumps 0.2 } } #break
  #case (25) camera { View() aperture 0.5 focal_point -2 * z blur_samples 8 } #break
  #case (26) camera { View() aperture 0.5 focal_point -2 * z blur_samples 3 bokeh { pigment { radial } } } #break

  // Indirect light
  #case (27) global_settings { radiosity { count 16 recursion_limit 2 } } Ball() pigment { Red } } #break
  #case (28) Ball() pigment { Red } finish { reflection { 0.6 exponent 0.5 } } } #break

  // Textures
  #case (29) Ball() pigment { Red } finish { irid { 0.6 thickness 0.3 turbulence 0.5 } } } #break
  #case (30) Ball() texture { pigment { Blue } } texture { pigment { Clear } } } #break
  #case (31) Ball() pigment { marble turbulence 0.5 warp { repeat x } } } #break
  #case (32) Ball() pigment { slope y } } #break
  #case (33) Ball() pigment { Red } normal { wrinkles 1 slope_map { [0 <0, 1>] [1 <1, -1>] } } } #break
  #case (34) Ball() pigment { Red } normal { facets size 0.5 } } #break
  #case (35) Ball() pigment { Red } normal { gradient x normal_map { [0 bumps 1] [1 dents 2] } } } #break
  #case (36) Ball() pigment { Red } normal { checker normal { bumps 1 } normal { ripples 1 } } } #break
  #case (37) Ball() pigment { Red } normal { average normal_map { [1 bumps 1] [1 ripples 1] } } } #break
  #case (38) Ball() pigment { checker pigment { Red } pigment { Blue } } } #break
  #case (39) Ball() pigment { gradient x pigment_map { [0 Red] [1 bozo] } } } #break
  #case (40) Ball() pigment { average color_map { [1 rgb x] [2 rgb y] } } } #break
  #case (41) Ball() pigment { pigment_pattern { bozo } } } #break
  #case (42) Ball() pigment { object { box { 0, <2, 2, -2> } rgb x rgb y } } } #break
  #case (43) Ball() pigment { function { x * y + 0.5 } } } #break
  #case (44) Ball() pigment { mandel 10 } } #break
  #case (45) Ball() pigment { tiling 3 rotate 90 * x } } #break
  #case (46) Ball() pigment { pavement rotate 90 * x } } #break
  #case (47) Ball() pigment { image_map { function 8, 8 { pigment { bozo scale 0.2 } } } } } #break
  #case (48) Ball() pigment { Red } normal { bump_map { function 8, 8 { x * y } bump_size 9 interpolate 2 } } } #break
  #case (49) Ball() texture { checker texture { pigment { Red } } texture { pigment { Blue } } } } #break
  #case (50) Ball() uv_mapping pigment { checker rgb x rgb y scale 0.2 } } #break
  #case (51) Ball() pigment { uv_mapping checker rgb x rgb y scale 0.2 } } #break
  #case (52) triangle { Corners() pigment { Red } interior_texture { pigment { Blue } } } #break
  #case (53) Ball() pigment { Clear } interior_texture { pigment { Blue } } } #break
  #case (54)
    mesh2 {
      vertex_vectors { 3, Corners() }
      texture_list { 2, texture { pigment { Red } } texture { pigment { Blue } } }
      face_indices { 1, <0, 1, 2>, 0, 1, 1 }
    }
  #break
  #case (55) smooth_triangle { <-1, -1, 0>, -x - z, <1, -1, 0>, x - z, y, y - z pigment { Red } } #break

  // Solids
  #case (56) Ball() scale <1.4, 0.6, 1> pigment { Red } } #break
  #case (57) torus { 1, 0.4 rotate -40 * x pigment { Red } } cone { 0, 0.5, y, 0 pigment { Blue } } #break
  #case (58) quadric { <1, 0, 1>, 0, 0, -0.5 pigment { Red } } disc { 0, y, 1.5 pigment { Blue } } #break
  #case (59) difference { box { -0.8, 0.8 } Ball() } pigment { Red } } #break
  #case (60) difference { Ball() pigment { Red } } box { 0, <2, 2, -2> } cutaway_textures } #break
  #case (61) Ball() clipped_by { plane { y, 0.3 } } pigment { Red } } #break
  #case (62) box { -0.8, 0.8 pigment { wood } normal { dents } } #break
  #case (63) superellipsoid { <0.4, 0.4> pigment { Red } } #break
  #case (64) blob { sphere { -x / 2, 1.2, 2 pigment { Red } } sphere { x / 2, 1.2, 2 pigment { Blue } } } #break
  #case (65) intersection { mesh { triangle { Corners() } inside_vector z } Ball() } pigment { Red } } #break

  // Functions
  #case (66) isosurface { function { sqrt(x * x + y * y + z * z) - 0.9 } pigment { Red } } #break
  #case (67) isosurface { function { f_r(x, y, z) - 0.6 - f_noise3d(x, y, z) / 2 } max_gradient 2 pigment { Red } } #break
  #case (68)
    #declare F = function { pattern { bozo } }
    isosurface { function { f_r(x, y, z) - 0.6 - F(x, y, z) / 2 } max_gradient 2 pigment { Red } }
  #break
  #case (69)
    #declare F = function { pigment { rgb 0.9 } }
    isosurface { function { f_r(x, y, z) - F(x, y, z).red } pigment { Red } }
  #break
  #case (70)
    #declare F = function { spline { linear_spline -1, <0.9, 0, 0>, 1, <0.3, 0, 0> } }
    isosurface { function { f_r(x, y, z) - F(y).x } max_gradient 2 pigment { Red } }
  #break
  #case (71)
    parametric { function { u } function { v } function { u * v } <-1, -1>, <1, 1> accuracy 0.1 pigment { Red } }
  #break

  // It holds more values at once than a GPU keeps in registers.
  #case (81)
    isosurface {
      function { x * x + y * y + z * z - 0.8 + #for (I, 1, 12) sin(I * x + y) * (0.05 + #end 0 #for (I, 1, 12)) #end }
      max_gradient 6 pigment { Red }
    }
  #break

  // Specks that the prepass misses, so that their hits send gather rays.
  #case (72)
    global_settings { radiosity { count 16 recursion_limit 1 } }
    #for (I, 0, 199) sphere { vrotate(x * I / 100, I * 137 * z) + y, 0.03 pigment { Red } } #end
  #break

  // Media, dispersion, photons, subsurface scattering and the mesh camera
  #case (73) Ball() hollow pigment { rgbt 1 } interior { media { emission 0.5 absorption 0.3 } } } #break
  #case (74)
    Ball() hollow pigment { rgbt 1 } interior { media { scattering { 1, 0.5 } samples 3 density { spherical } } } }
  #break
  #case (75) media { scattering { 2, 0.02 } samples 3 } #break
  #case (76) Ball() pigment { Clear } interior { ior 1.5 dispersion 1.1 dispersion_samples 3 } } #break
  #case (77)
    global_settings { photons { count 300 } }
    Ball() pigment { Clear } interior { ior 1.5 } photons { target refraction on } }
  #break
  #case (78)
    global_settings { photons { count 100 media 5 } }
    media { scattering { 1, 0.02 } samples 3 }
    Ball() finish { reflection 1 } photons { target reflection on } }
  #break
  #case (79)
    global_settings { mm_per_unit 10 subsurface { samples 4, 2 } }
    Ball() pigment { Red } finish { subsurface { translucency 1 } } interior { ior 1.3 } }
  #break
  #case (80)
    camera { mesh_camera { 1 3 mesh {
      triangle { <-3, -2, -2>, <-3, 6, -2>, <9, -2, -2> uv_vectors <0, 0>, <0, 2>, <2, 0> } } } }
  #break
#end
