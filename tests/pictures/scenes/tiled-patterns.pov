#include "sheet.inc"
Painted(pigment { checker rgb 1 rgb 0.1 scale 0.4 rotate 20 * z })
Painted(pigment { brick scale 0.11 })
Painted(pigment { hexagon scale 0.3 rotate 90 * x })
Painted(pigment { triangular scale 0.53 rotate 90 * x })
Painted(pigment { square scale 0.43 rotate 90 * x })
sphere { 0, 0.9 pigment { cubic rotate 40 } Next() }
Painted(pigment { object { torus { 0.6, 0.25 rotate 90 * x } rgb 0.1, rgb 1 } })
Mapped(pigment { tiling 5 scale 0.4 rotate 90 * x })
Mapped(pigment { tiling 26 scale 0.5 rotate 90 * x })
Mapped(pigment { pavement number_of_sides 4 number_of_tiles 3 pattern 2 scale 0.4 rotate 90 * x })
Painted(pigment { image_map { png "../../../scenes/assets/planet.png" interpolate 2 } translate -0.5 scale 2 })
sphere { 0, 0.9 uv_mapping pigment { checker rgb 1 rgb x scale 0.13 } rotate 30 * x Next() }
