#include "sheet.inc"
plane { z, 1.1 pigment { checker rgb 0.7 rgb 0.3 scale 0.51 translate 0.1 } }
sky_sphere { pigment { gradient y color_map { Ramp } scale 2 translate -y } }
#macro Ball(Finish) sphere { 0, 0.9 finish { Finish } Next() } #end
#macro Glass(Finish, Interior) sphere { 0, 0.9 pigment { rgbf <0.9, 1, 0.9, 0.9> } finish { Finish } interior { Interior } Next() } #end
Ball(finish { phong 1 phong_size 10 })
Ball(finish { specular 1 roughness 0.1 metallic brilliance 4 })
Ball(finish { emission <0, 0.5, 1> diffuse 0.2 })
Ball(finish { irid { 0.6 thickness 0.5 turbulence 0.3 } })
Ball(finish { diffuse 0.2 reflection 0.7 })
Ball(finish { diffuse 0.2 reflection { 0.1, 1 falloff 2 metallic } })
Ball(finish { diffuse 0 reflection { 0.7 exponent 0.5 } })
cylinder { -0.7 * y, 0.7 * y, 0.7 open finish { diffuse 0.4, 0.5 } rotate -40 * x Next() }
Glass(finish {}, interior { ior 1.5 })
Glass(finish { reflection { 0, 1 fresnel } conserve_energy }, interior { ior 2 })
Glass(finish {}, interior { ior 1.1 fade_distance 1 fade_power 2 fade_color x })
Glass(finish {}, interior { ior 1.05 caustics 0.3 })
