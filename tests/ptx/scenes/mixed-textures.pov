// A rough mirror that scatters neighbouring rays over eight patterns.
#version 3.7;
global_settings { assumed_gamma 1 max_trace_level 2 }
camera { location <0, 3, 0> look_at 0 sky z angle 40 }
light_source { <1, 2, 1> rgb 1 }
plane { y, 0 pigment { rgb 0 } normal { bumps 1 scale 0.001 } finish { diffuse 0 reflection 1 } }
#for (I, 0, 7)
  sphere {
    <8, 12, 0>, 5
    pigment {
      #switch (I)
        #case (0) agate #break
        #case (1) bozo #break
        #case (2) checker #break
        #case (3) crackle #break
        #case (4) granite #break
        #case (5) marble turbulence 0.5 #break
        #case (6) wood #break
        #case (7) wrinkles #break
      #end
    }
    rotate 45 * I * y
  }
#end
