// A buckminsterfullerene about a cluster of gold, with the plain finish and the one light that exporters write.
#version 3.7;
global_settings { assumed_gamma 1 }
background { rgb 0 }
camera { location <4, 5, -21> look_at 0 right x * image_width / image_height angle 38 }
light_source { <-10, 22, -40> rgb 1 }
#default { finish { ambient 0.3 diffuse 0.65 specular 0.3 roughness 0.02 } }

// The corners of a truncated icosahedron are the cyclic shifts of three points, with all signs.
#declare Golden = (1 + sqrt(5)) / 2;
#declare Seeds = array[3] { <0, 1, 3 * Golden>, <1, 2 + Golden, 2 * Golden>, <Golden, 2, 2 * Golden + 1> }
#declare Atoms = array[60];
#declare Count = 0;
#for (Seed, 0, 2)
  #for (Signs, 0, 7)
    #if (Seed > 0 | mod(Signs, 2) = 0)
      #declare P = Seeds[Seed] * (1 - 2 * <mod(Signs, 2), mod(div(Signs, 2), 2), div(Signs, 4)>);
      #for (Shift, 0, 2)
        #declare P = <P.y, P.z, P.x>;
        #declare Atoms[Count] = P;
        #declare Count = Count + 1;
      #end
    #end
  #end
#end

#for (I, 0, 59)
  sphere { Atoms[I], 0.55 pigment { srgb <0.3, 0.5, 0.8> } }
  #for (J, 0, I - 1)
    #if (vlength(Atoms[I] - Atoms[J]) < 2.1) cylinder { Atoms[I], Atoms[J], 0.2 pigment { srgb 0.85 } } #end
  #end
#end

#for (X, -2, 2) #for (Y, -2, 2) #for (Z, -2, 2)
  #if (mod(X + Y + Z + 6, 2) = 0 & vlength(<X, Y, Z>) < 2.5)
    sphere { <X, Y, Z> * 1.05, 0.76 pigment { srgb <0.98, 0.76, 0.25> } }
  #end
#end #end #end
