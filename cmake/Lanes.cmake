# Code over lanes (core/base/lanes.h) is compiled once for each target.

# Stages call these. The CUDA build includes them in its kernels' files.
set(WFRT_LANE_SOURCES
  core/camera/camera_ray.cpp
  core/function/bytecode_vm.cpp
  core/intersect/csg.cpp
  core/intersect/solid.cpp
  core/shading/media.cpp
  core/shading/sky_and_fog.cpp
  core/shading/surface.cpp
  core/shading/transmittance.cpp
  core/shapes/shape.cpp
  core/texture/blend.cpp
  core/texture/normal.cpp
  core/texture/patterns/crackle.cpp
  core/texture/patterns/fractal.cpp
  core/texture/patterns/list_patterns.cpp
  core/texture/patterns/noise.cpp
  core/texture/patterns/pattern.cpp
  core/texture/patterns/warp.cpp
  core/texture/pigment.cpp)
# Stages call these too, but for one ray at a time. A SIMD target shares the scalar target's build of them.
set(WFRT_SINGLE_RAY_SOURCES
  core/intersect/solid_filter.cpp
  core/math/spline.cpp
  core/shapes/mesh.cpp
  core/shapes/single_ray_shape.cpp
  core/texture/patterns/density.cpp
  core/texture/patterns/image.cpp
  core/texture/patterns/pavement.cpp
  core/texture/patterns/penrose.cpp
  core/texture/patterns/pentagons.cpp
  core/texture/patterns/tiling.cpp
  wavefront/accel/any_tracer.cpp)
# Host code that knows the queues' layout.
set(WFRT_INTEGRATOR_SOURCES
  wavefront/integrator/batch_renderer.cpp
  wavefront/integrator/integrator.cpp
  wavefront/integrator/irradiance_prepass.cpp
  wavefront/integrator/irradiance_fit.cpp
  wavefront/integrator/occlusion_prepass.cpp
  wavefront/integrator/photon_prepass.cpp
  wavefront/integrator/worker.cpp)

# wfrt_simd_target(NAME LIBRARY library SOURCES source... FLAGS flag...)
# Adds to a library a build of the lane sources, the integrator and its own SOURCES for one instruction set.
#
# A linker keeps one copy of each inline function. Were it to pick this build's, other processors would crash. So the
# build is joined into one object file, in which only the factory of backends/cpu_tbb/cpu_target.h stays visible.
function(wfrt_simd_target name)
  cmake_parse_arguments(PARSE_ARGV 1 simd "" LIBRARY "SOURCES;FLAGS")
  set(sources ${WFRT_LANE_SOURCES} ${WFRT_INTEGRATOR_SOURCES})
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  add_library(wfrt_${name} OBJECT ${sources} ${simd_SOURCES})
  target_include_directories(wfrt_${name} PRIVATE $<TARGET_PROPERTY:${simd_LIBRARY},INCLUDE_DIRECTORIES>)
  # Without its assertions, Highway needs no library in a Debug build either.
  target_compile_definitions(wfrt_${name} PRIVATE WFRT_TARGET=${name} HWY_DISABLE_PCLMUL_AES HWY_IS_DEBUG_BUILD=0)
  target_compile_options(wfrt_${name} PRIVATE ${simd_FLAGS} -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique -fpeel-loops>)

  add_custom_command(OUTPUT ${name}.o
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${name}.o $<TARGET_OBJECTS:wfrt_${name}>
    COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=wfrt_make_${name}_target ${name}.o
    DEPENDS wfrt_${name} $<TARGET_OBJECTS:wfrt_${name}>
    COMMAND_EXPAND_LISTS)
  target_sources(${simd_LIBRARY} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  string(TOUPPER ${name} upper)
  set_property(SOURCE cpu_backend.cpp APPEND PROPERTY COMPILE_DEFINITIONS WFRT_HAS_${upper})
endfunction()
