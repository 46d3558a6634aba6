#include "sheet.inc"
prism { -0.5, 0.5, 5, <-1, -1>, <1, -1>, <0, 0>, <1, 1>, <-1, -1> scale 1.2 Shown() }
prism { cubic_spline -0.5, 0.5, 7, <-1, 1>, <-1, -1>, <1, -1>, <0.3, 0.3>, <-1, 1>, <-1, -1>, <1, -1> Shown() }
prism { conic_sweep 0.3, 1, 4, <-1, -1>, <1, -1>, <0, 1>, <-1, -1> translate -0.7 * y scale <1, -2, 1> Shown() }
text { ttf "timrom.ttf" "Rg" 0.2, 0 translate <-0.6, -0.2, 0> scale 2.6 Shown() }
lathe { 4, <0, -1>, <1, -1>, <0.3, 0>, <1.1, 1> Shown() }
lathe { bezier_spline 4, <0.2, -1>, <2.5, -0.5>, <0, 0.5>, <0.9, 1.2> Shown() }
sor { 5, <0, -2>, <0.5, -1>, <1.1, -0.2>, <0.4, 1.1>, <1, 2> Shown() }
sphere_sweep { linear_spline 3, -x - y, 0.4, y, 0.2, x - y, 0.5 Shown() }
sphere_sweep { b_spline 5, -3 * x, 0.3, <-1, -2, 0>, 0.3, 2 * y, 0.4, <1, -2, 0>, 0.2, 3 * x, 0.3 Shown() }
bicubic_patch { type 1 u_steps 3 v_steps 3 #for (I, 0, 3) #for (J, 0, 3) <I - 1.5, J - 1.5, cos(I * J)> * 0.75 #end #end Shown() }
mesh2 { vertex_vectors { 4, <-1, -1, -1>, <1, -1, 1>, <-1, 1, 1>, <1, 1, -1> }
        face_indices { 4, <0, 1, 2>, <0, 1, 3>, <0, 2, 3>, <1, 2, 3> } Shown() }
ovus { 1, 0.6 translate -0.3 * y Shown() }
