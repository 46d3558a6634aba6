#include "sheet.inc"
#declare Cube = box { -1, 1 }
#declare Ball = sphere { 0, 1.3 pigment { rgb <0.2, 0.7, 0.3> } }
#declare Clear = texture { pigment { rgbf <0.6, 0.8, 1, 0.7> } }
difference { object { Cube } object { Ball } Shown() }
intersection { object { Cube } object { Ball } Shown() }
union { object { Cube } sphere { 0, 1.3 } texture { Clear } Shown() }
merge { object { Cube } sphere { 0, 1.3 } texture { Clear } Shown() }
object { Ball clipped_by { plane { z, -0.5 inverse } } Shown() }
difference { union { object { Ball } box { -1, 1 pigment { rgb x } } } plane { z, 0 } cutaway_textures Shown() }
difference { torus { 1, 0.45 } cone { -2 * z, 1, 0, 0.1 } plane { -y, -0.2 } Shown() }
intersection { isosurface { function { y - sin(4 * x) / 3 } max_gradient 2 contained_by { box { -2, 2 } } all_intersections } object { Ball } Shown() }
difference { superellipsoid { <0.2, 0.2> } lathe { 4, <0, -2>, <0.3, -2>, <1.4, 2>, <0, 2> } Shown() }
object { Ball clipped_by { plane { y, 0.6 } } interior_texture { pigment { rgb z } } Shown() }
#declare Beads = union { #for (I, 0, 399) sphere { vrotate(<1.2, I / 200 - 1, 0>, 9 * I * y), 0.15 } #end }
object { Beads pigment { rgb <1, 0.2, 0.2> } Shown() }
object { Beads pigment { checker rgb 1 rgb 0.1 } scale <1, 0.7, 1> Shown() }
