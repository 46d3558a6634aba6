// A matt mesh of 68,450 triangles, about as many as the Stanford bunny has, under one light.
#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 1, -4> look_at 0 right x * 16 / 9 }
light_source { <-5, 8, -6> rgb 1 }
#ifndef (Steps) #declare Steps = 185; #end
#macro Point(U, V) vrotate(vrotate(y * (1.4 + 0.1 * sin(U / 3) * sin(V / 5)), z * 180 * V / Steps), y * 360 * U / Steps) #end
mesh2 {
  vertex_vectors { pow(Steps + 1, 2) #for (U, 0, Steps) #for (V, 0, Steps), Point(U, V) #end #end }
  face_indices {
    2 * Steps * Steps
    #for (U, 0, Steps - 1) #for (V, 0, Steps - 1)
      #local N = U * (Steps + 1) + V;
      , <N, N + 1, N + Steps + 1>, <N + 1, N + Steps + 2, N + Steps + 1>
    #end #end
  }
  pigment { rgb <0.8, 0.7, 0.5> }
}
