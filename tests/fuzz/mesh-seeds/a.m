Vertex 1 0 0 0 {normal=(0 0 1) wid=1}
Vertex 2 1 0 0 {uv=(0 1)}
Vertex 3 0 1 0
Face 1 1 2 3 {mat="a" rgb=(1 0 0)}
Corner 1 1 {rgb=(0 1 0)}
Edge 1 2 {sharp}
