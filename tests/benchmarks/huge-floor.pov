// Hard for an octree: 50,000 beads within one unit, on a floor of two triangles a million units across.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 1, -1.3> look_at 0.45 * y }
light_source { <-3, 5, -4> rgb 1 }
#declare Far = 500000;
union {
  triangle { <-Far, 0, -Far>, <Far, 0, -Far>, <Far, 0, Far> }
  triangle { <-Far, 0, -Far>, <Far, 0, Far>, <-Far, 0, Far> }
  #for (I, 0, 49999)
    sphere { vrotate(0.5 * x, <0, 137.5078 * I, 0>) * sqrt(1 - pow(I / 25000 - 1, 2)) + I / 50000 * y, 0.004 }
  #end
  pigment { rgb 0.8 }
}
