wfrt_layer(core SOURCES
  camera/camera_ray.cpp
  function/bytecode_vm.cpp
  intersect/csg.cpp
  intersect/rounded_solid.cpp
  intersect/solid.cpp
  intersect/solid_filter.cpp
  math/point_tree.cpp
  math/spline.cpp
  math/transform.cpp
  shading/camera_interiors.cpp
  shading/media.cpp
  shading/sky_and_fog.cpp
  shading/surface.cpp
  shading/transmittance.cpp
  shapes/mesh.cpp
  shapes/shape.cpp
  shapes/single_ray_shape.cpp
  texture/blend.cpp
  texture/normal.cpp
  texture/patterns/crackle.cpp
  texture/patterns/density.cpp
  texture/patterns/fractal.cpp
  texture/patterns/image.cpp
  texture/patterns/list_patterns.cpp
  texture/patterns/noise.cpp
  texture/patterns/noise_tables.cpp
  texture/patterns/pattern.cpp
  texture/patterns/pavement.cpp
  texture/patterns/pavement_layouts.cpp
  texture/patterns/penrose.cpp
  texture/patterns/pentagons.cpp
  texture/patterns/tile_layouts.cpp
  texture/patterns/tiling.cpp
  texture/patterns/warp.cpp
  texture/pigment.cpp)
# Packing a vector's numbers into one register costs scalar code more shuffles and stalled loads than it saves.
target_compile_options(wfrt_core PRIVATE -fno-tree-slp-vectorize)
