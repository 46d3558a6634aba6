// A courtyard by the sea, late in the day. scripts/gallery renders it for the README.
#version 3.7;
#include "functions.inc"

global_settings {
  assumed_gamma 1
  max_trace_level 8
  radiosity { count 60 recursion_limit 1 }
}
#default { finish { ambient 0 diffuse 0.85 } }

camera {
  location <0, 1.45, -12.5>
  look_at <0, 1.45, 0>
  right x * image_width / image_height
  angle 54
  aperture 0.09 focal_point <0, 1.45, -1.5> blur_samples 16
}

// ---- Sun, sky and sea

light_source {
  <-100, 50, -46> rgb <2.5, 1.85, 1.2>
  area_light 2.5 * x, 2.5 * z, 2, 2 jitter circular orient
}

sky_sphere {
  pigment {
    gradient y
    color_map {
      [0 rgb <1, 0.78, 0.6>] [0.035 rgb <0.82, 0.74, 0.7>] [0.11 rgb <0.4, 0.58, 0.76>]
      [0.25 rgb <0.17, 0.38, 0.7>] [0.7 rgb <0.2, 0.33, 0.62>] [1 rgb <0.2, 0.33, 0.62>]
    }
  }
  pigment {
    bozo turbulence 0.7 omega 0.6 scale <0.3, 0.035, 0.3> translate <3.1, 0.02, 0>
    color_map { [0.55 rgbt <1, 0.82, 0.7, 1>] [0.95 rgbt <1.1, 0.88, 0.76, 0.3>] }
  }
}

plane {
  y, -4
  pigment { rgb <0.005, 0.17, 0.27> }
  normal { bumps 0.06 scale <4, 1, 2> }
  finish { diffuse 0.8 reflection 0.14 }
}

// Islands, paler with distance.
#macro Island(Middle, Size, Seed, Haze)
  height_field {
    function 160, 80 {
      max(0, (1 - 2 * sqrt(pow(x - 0.5, 2) + pow(y - 0.5, 2))) * f_ridged_mf(5 * x, 3 * y, Seed, 0.9, 2.1, 6, 0.9, 2, 2) * 0.6)
    }
    translate <-0.5, -0.01, -0.5> scale Size translate Middle - 4 * y
    pigment { rgb <0.3, 0.22, 0.18> }
    finish { diffuse 0.8 * (1 - Haze) emission Haze * <1.35, 2.05, 3.1> }
  }
#end
Island(<-175, 0, 700>, <380, 62, 200>, 1.3, 0.62)
Island(<250, 0, 1100>, <560, 60, 200>, 4.1, 0.82)

// ---- The arcade and the pool

#declare Plaster = texture {
  pigment { wrinkles scale 1.3 color_map { [0.2 rgb <0.66, 0.29, 0.19>] [0.8 rgb <0.76, 0.39, 0.27>] } }
  normal { bumps 0.1 scale 0.035 }
}
#declare Limestone = texture {
  pigment {
    wrinkles scale <0.9, 0.12, 0.9>
    color_map { [0.25 rgb <0.5, 0.42, 0.33>] [0.55 rgb <0.66, 0.61, 0.53>] [0.9 rgb <0.72, 0.69, 0.63>] }
  }
}
#declare Gold = texture {
  pigment { rgb <1, 0.6, 0.2> }
  finish { diffuse 0.2 brilliance 2 specular 1.2 roughness 0.006 metallic reflection { 0.8 metallic } }
}

#macro Arch(Radius, Front, Back)
  union {
    cylinder { <0, 3.05, Front>, <0, 3.05, Back>, Radius }
    box { <-Radius, -1, Front>, <Radius, 3.05, Back> }
  }
#end

#for (Bay, -3, 3)
  difference {
    box { <-2, 0, 3>, <2, 6.5, 3.9> }
    Arch(1.35, 2, 5)
    Arch(1.55, 2, 3.16)
    texture { Plaster translate -4 * Bay * x }
    translate 4 * Bay * x
  }
  // A band of tiles on each pier.
  box {
    <1.55, 0.45, 2.98>, <2.45, 1.35, 3.1>
    pigment { image_map { png "assets/tiles.png" interpolate 2 } scale 0.6 translate <1.55, 0.45, 0> }
    normal { bump_map { png "assets/tiles-height.png" interpolate 2 bump_size 2 } scale 0.6 translate <1.55, 0.45, 0> }
    finish { diffuse 0.75 reflection 0.05 }
    translate 4 * Bay * x
  }
#end

union {
  box { <-14, -4, 2.3>, <14, 0.45, 5> }
  box { <-14, -1, 1.8>, <14, 0.3, 2.3> }
  box { <-14, -1, 0.1>, <14, 0.15, 1.8> }
  texture { Limestone }
}

box {
  <-14, -1, -16>, <14, -0.45, 0.1>
  pigment { image_map { png "assets/tiles.png" interpolate 2 } rotate 90 * x scale 1.1 }
  finish { diffuse 0.7 }
}
box {
  <-13.9, -0.9, -15.9>, <13.9, 0, 0.5>
  pigment { rgbf <0.27, 0.72, 0.8, 1> }
  normal { bumps 0.045 scale <0.55, 1, 0.3> }
  finish { diffuse 0 reflection { 0.02, 1 fresnel } conserve_energy }
  interior { ior 1.33 }
}

// ---- Three sculptures

#macro Plinth(Radius, Height)
  union {
    cylinder { -y, (Height - 0.03) * y, Radius }
    cylinder { 0, Height * y, Radius - 0.03 }
    torus { Radius - 0.03, 0.03 translate (Height - 0.03) * y }
    texture { Limestone }
  }
#end

union {
  Plinth(1.05, 0.22)
  Plinth(0.72, 0.85)
  mesh { "assets/knot.ply" texture { Gold } rotate <0, -18, 180> scale 1.12 translate 1.74 * y }
  #local Letters = array[4] { "w", "f", "r", "t" }
  #local Turns = array[4] { 22, 0, -14, -26 }
  #for (I, 0, 3)
    #local Letter = text { ttf "timrom.ttf" Letters[I] 0.06, 0 scale 0.42 }
    object {
      Letter translate <-max_extent(Letter).x / 2, 0.42, -0.728> rotate (Turns[I] + 3) * y
      pigment { rgb <0.03, 0.1, 0.16> } finish { specular 0.4 reflection 0.06 }
    }
  #end
  translate -1.3 * z
}

union {
  Plinth(0.7, 0.3)
  sphere {
    0.98 * y, 0.68
    pigment { rgbf <0.97, 1, 0.99, 1> }
    finish { diffuse 0 specular 1.5 roughness 0.0006 reflection { 0.02, 1 fresnel } conserve_energy }
    interior { ior 1.5 caustics 0.6 }
  }
  translate <-2.75, 0, -2.7>
}

union {
  Plinth(0.62, 0.5)
  isosurface {
    // A gyroid sheet, with its edges rounded off where it meets a sphere.
    function {
      sqrt(pow((sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x)) / 1.4, 2) + pow(max(0, f_r(x, y, z) - 6), 2)) - 0.26
    }
    contained_by { sphere { 0, 6.3 } } max_gradient 1.6 accuracy 0.002
    pigment { onion scale 6.4 color_map { [0.9 rgb <0.02, 0.2, 0.42>] [0.945 rgb <0.9, 0.88, 0.84>] } }
    finish { diffuse 0.8 specular 0.5 roughness 0.004 reflection 0.04 }
    rotate <25, 30, 0> scale 0.112 translate 1.19 * y
  }
  translate <2.85, 0, -2.3>
}

// ---- Orange trees

#declare Chance = seed(12);
#macro Anywhere() vnormalize(<rand(Chance), rand(Chance), rand(Chance)> - 0.5) #end

#declare Leaf = mesh {
  triangle { 0, <0.04, 0.014, 0.07>, 0.18 * z }
  triangle { 0, 0.18 * z, <-0.04, 0.014, 0.07> }
}

#declare Tree = union {
  lathe {
    cubic_spline 8, <0, -0.1>, <0.2, 0>, <0.37, 0.25>, <0.44, 0.55>, <0.35, 0.8>, <0.39, 0.9>, <0.32, 0.88>, <0.3, 0.7>
    pigment { rgb <0.66, 0.64, 0.6> } finish { specular 0.2 reflection 0.03 }
  }
  disc { 0.8 * y, y, 0.33 pigment { rgb <0.06, 0.04, 0.03> } }
  #declare Crown = <0.05, 2.75, 0>;
  union {
    sphere_sweep { linear_spline 4, 0.7 * y, 0.055, <0.04, 1.3, 0>, 0.045, <-0.02, 1.8, 0>, 0.04, Crown, 0.025 }
    #for (I, 1, 9) cone { <-0.02, 1.85 + I / 30, 0>, 0.022, Crown + 0.65 * Anywhere(), 0.008 } #end
    pigment { rgb <0.13, 0.08, 0.05> }
  }
  #for (Twig, 1, 70)
    #declare Tip = Crown + Anywhere() * <0.85, 0.72, 0.8> * pow(rand(Chance), 0.3);
    #for (I, 1, 42)
      object {
        Leaf rotate <100 * rand(Chance) - 40, 360 * rand(Chance), 60 * rand(Chance) - 30>
        translate Tip + 0.2 * Anywhere() * rand(Chance)
        pigment { rgb <0.06, 0.17, 0.03> + rand(Chance) * <0.14, 0.14, 0.02> }
        finish { diffuse 0.8, 0.25 specular 0.15 }
      }
    #end
    #if (mod(Twig, 2) = 0)
      sphere { Crown + 1.17 * (Tip - Crown) - 0.1 * y, 0.068 pigment { rgb <0.95, 0.3, 0.01> } finish { specular 0.25 } }
    #end
  #end
}
object { Tree translate <-5.55, 0.15, 1> }
object { Tree rotate 140 * y scale 0.92 translate <5.6, 0.15, 1> }
