#include "sheet.inc"
sphere { 0, 1.3 Shown() }
sphere { 0, 1 scale <1.5, 0.7, 1> Shown() }
box { -1, 1 Shown() }
cylinder { -y, y, 0.8 Shown() }
cylinder { -y, y, 0.8 open scale <1.3, 1, 1> Shown() }
cone { -y, 1.1, y, 0.3 Shown() }
disc { 0, -z, 1.4, 0.5 Shown() }
torus { 1, 0.4 Shown() }
quadric { <1, -1, 1>, 0, 0, -0.2 clipped_by { box { <-2, -1, -2>, <2, 1, 2> } } Shown() }
triangle { -x - y, 1.4 * x - y, 1.4 * y + z Shown() }
smooth_triangle { -x - y, -x - z, 1.4 * x - y, x - z, 1.4 * y, y - z Shown() }
polygon { 5, <-1, -1>, <1, -1>, <0, 0>, <1, 1>, <-1, 1> scale 1.2 Shown() }
