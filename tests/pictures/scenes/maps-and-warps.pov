#include "sheet.inc"
#declare Checks = pigment { checker rgb 1 rgb <0.1, 0.2, 0.6> scale 0.31 }
#declare Stripes = pigment { gradient y color_map { Ramp } scale 0.5 }
Painted(pigment { gradient x pigment_map { [0.2 Checks] [0.8 Stripes] } scale 2 translate -x })
Painted(pigment { average pigment_map { [1 Checks] [2 Stripes] } })
Mapped(pigment { pigment_pattern { Stripes rotate 45 * z } })
Painted(pigment { Checks warp { turbulence 0.3 octaves 2 } })
Painted(pigment { Checks warp { black_hole 0, 0.9 inverse } })
Painted(pigment { Stripes rotate 30 * z warp { repeat 0.5 * x flip x } })
sphere { 0, 0.9 pigment { Checks scale 0.4 warp { spherical } } rotate 20 * x Next() }
object { Tile texture { pigment { Checks } } texture { pigment { spherical color_map { [0.2 rgbt 1] [0.6 rgb x] } } } Next() }
object { Tile texture { pigment { Checks } } texture { pigment { rgbf <1, 1, 0, 0.8> } } Next() }
sphere { 0, 0.9 texture { gradient y texture_map { [0.3 pigment { Checks }] [0.7 pigment { rgb y } finish { phong 1 }] } } Next() }
sphere { 0, 0.9 texture { average texture_map { [1 pigment { rgb x } normal { bumps 1 scale 0.2 }] [1 pigment { Stripes }] } } Next() }
mesh2 { vertex_vectors { 3, -x - y, x - y, y } texture_list { 3, texture { pigment { rgb x } } texture { pigment { Checks } } texture { pigment { rgb y } } }
        face_indices { 1, <0, 1, 2>, 0, 1, 2 } scale 0.9 Next() }
