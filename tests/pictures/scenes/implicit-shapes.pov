#include "sheet.inc"
superellipsoid { <0.3, 0.3> Shown() }
superellipsoid { <2.5, 1.5> scale 1.5 Shown() }
blob { threshold 0.5 sphere { -0.6 * x, 1.4, 1 } cylinder { 0.7 * x - 0.7 * y, 0.7 * x + 0.7 * y, 0.9, 1 } Shown() }
blob { threshold 0.5 sphere { -0.6 * x, 1.5, 1 pigment { rgb x } } sphere { 0.7 * x, 1.3, 1 pigment { rgb y } } Shown() }
height_field { function 12, 12 { 0.5 + sin(7 * x) * cos(5 * y) / 2 } translate -0.5 scale <2.2, 1.2, 2.2> Shown() }
height_field { function 12, 12 { 0.5 + sin(7 * x) * cos(5 * y) / 2 } smooth translate -0.5 scale <2.2, 1.2, 2.2> Shown() }
polynomial { 4, xyz(4, 0, 0):1, xyz(0, 4, 0):1, xyz(0, 0, 4):1, xyz(2, 0, 0):-1, xyz(0, 2, 0):-1, xyz(0, 0, 2):-1, xyz(0, 0, 0):0.4 Shown() }
polynomial { 6, xyz(6, 0, 0):1, xyz(0, 2, 0):1, xyz(0, 0, 4):1, xyz(0, 0, 0):-1 Shown() }
julia_fractal { <-0.2, 0.4, 0, 0> quaternion sqr max_iteration 3 precision 200 Shown() }
isosurface { function { x * x + y * y + z * z - 1 + sin(5 * x) * sin(5 * y) / 3 } max_gradient 6 contained_by { box { -1.2, 1.2 } } Shown() }
isosurface { function { cos(3 * x) + cos(3 * y) + cos(3 * z) } max_gradient 6 contained_by { sphere { 0, 1.4 } } Shown() }
parametric { function { u * cos(v) } function { v / 4 - 0.8 } function { u * sin(v) } <0.3, 0>, <1.2, 6.3> contained_by { box { -2, 2 } } Shown() }
