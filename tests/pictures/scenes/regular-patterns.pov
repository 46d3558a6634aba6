#include "sheet.inc"
Mapped(pigment { boxed })
Mapped(pigment { gradient x + y frequency 2 sine_wave })
Mapped(pigment { leopard scale 0.15 })
Mapped(pigment { onion scallop_wave scale 0.5 })
Mapped(pigment { quilted scale 0.7 })
Mapped(pigment { radial frequency 3 triangle_wave rotate 90 * x })
Mapped(pigment { spiral1 3 })
Mapped(pigment { spherical poly_wave 2 })
Mapped(pigment { mandel 12 scale 0.7 })
Mapped(pigment { function { abs(sin(4 * x) * y) } })
sphere { 0, 0.9 pigment { slope { x + y } color_map { Ramp } } Next() }
sphere { 0, 0.9 pigment { aoi color_map { Ramp } } Next() }
