// A contact sheet: an orthographic view of 4 x 3 cells that are 2 units wide, filled in reading order.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 8 }
camera { orthographic location -10 * z direction z right 8 * x up 6 * y }
light_source { <-40, 50, -80> rgb 1 }
plane { z, 1.2 pigment { rgb <0.3, 0.35, 0.45> } }
#default { pigment { rgb <0.9, 0.6, 0.3> } finish { ambient 0.1 diffuse 0.7 specular 0.3 } }

#declare Cell = -1;
#macro Next()
  #declare Cell = Cell + 1;
  translate <2 * mod(Cell, 4) - 3, 2 - 2 * div(Cell, 4), 0>
#end
// Shows three sides of an object that fills the cube from -1 to 1.
#macro Shown() scale 0.6 rotate 31 * y rotate -27 * x Next() #end

#declare Tile = box { <-0.93, -0.93, 0.13>, <0.93, 0.93, 0.2> }
#declare Ramp = color_map { [0 rgb <0, 0, 0.4>] [0.5 rgb <0.9, 0.3, 0.1>] [1 rgb 1] }
#macro Painted(Pigment) object { Tile pigment { Pigment } Next() } #end
#macro Mapped(Pigment) object { Tile pigment { Pigment color_map { Ramp } } Next() } #end
#macro Bumped(Normal) sphere { 0, 0.9 normal { Normal } Next() } #end
