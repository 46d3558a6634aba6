// A mesh camera whose normals sweep the whole sphere, as a stereographic projection does: a little planet.
#version 3.7;
#declare Own_Camera = on;
#include "studio.inc"

#macro Normal(U, V)
  #local P = <(U - 0.5) * image_width / image_height, 0, V - 0.5> * 4.4;
  #local Squared = vdot(P, P);
  (2 * P + (Squared - 1) * y) / (Squared + 1)
#end
#macro Face(A, B, C)
  smooth_triangle {
    <A.u, 0, A.v> / 1000, Normal(A.u, A.v), <B.u, 0, B.v> / 1000, Normal(B.u, B.v), <C.u, 0, C.v> / 1000, Normal(C.u, C.v)
    uv_vectors A, B, C
  }
#end
#declare Steps = 60;
#declare Lens = mesh {
  #for (I, 0, Steps - 1) #for (J, 0, Steps - 1)
    Face(<I, J> / Steps, <I + 1, J> / Steps, <I, J + 1> / Steps)
    Face(<I + 1, J + 1> / Steps, <I + 1, J> / Steps, <I, J + 1> / Steps)
  #end #end
}
camera { mesh_camera { 1 3 mesh { Lens translate 2.5 * y } smooth } }

cylinder { 0, 0.01 * y, 7 pigment { checker Ivory, Teal translate 0.5 * y } }
#for (I, 0, 11)
  union {
    cylinder { 0, 5 * y, 0.4 pigment { Ivory } }
    sphere { 5.6 * y, 0.75 pigment { #if (mod(I, 2)) Coral #else Amber #end } finish { Glaze } }
    translate 6 * x rotate 30 * I * y
  }
#end
