// A few objects on a checked floor.
// The checks end before they get smaller than a pixel.
plane { y, 0 pigment { object { box { -7, 7 } pigment { rgb 0.6 } pigment { checker rgb 0.8 rgb 0.4 } } translate 0.01 } }
sphere { <-1.5, 1, 0>, 1 pigment { rgb <1, 0.3, 0.2> } }
box { <0.5, 0, -1>, <1.7, 1.4, 0.2> pigment { rgb <0.2, 0.5, 1> } }
cone { <0.5, 0, 3>, 1, <0.5, 3, 3>, 0 pigment { rgb <0.3, 0.9, 0.3> } }
background { rgb <0.3, 0.4, 0.7> }
