wfrt_layer(cpu_tbb USES wavefront SOURCES
  cpu_backend.cpp
  cpu_runner.cpp
  cpu_target.cpp
  embree/embree_scene.cpp
  embree/embree_shapes.cpp)
find_package(TBB REQUIRED)
find_package(embree REQUIRED)
add_compile_definitions(WFRT_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(wfrt_cpu_tbb PRIVATE TBB::tbb embree)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(WFRT_SIMD_TARGETS "avx2;avx512" CACHE STRING "The instruction sets to build the CPU backend for, besides scalar")
endif()
set(avx2_flags -march=haswell -mtune=generic)
set(avx512_flags -march=skylake-avx512 -mtune=icelake-server -mprefer-vector-width=512)
foreach(name IN LISTS WFRT_SIMD_TARGETS)
  find_path(WFRT_HIGHWAY_HEADERS hwy/highway.h REQUIRED)
  find_library(WFRT_SLEEF sleef REQUIRED)
  wfrt_simd_target(${name} LIBRARY wfrt_cpu_tbb FLAGS ${${name}_flags}
    SOURCES cpu_runner.cpp cpu_target.cpp embree/embree_scene.cpp embree/embree_shapes.cpp)
  target_include_directories(wfrt_${name} SYSTEM PRIVATE ${WFRT_HIGHWAY_HEADERS})
  target_link_libraries(wfrt_${name} PRIVATE TBB::tbb embree)
  target_link_libraries(wfrt_cpu_tbb PRIVATE ${WFRT_SLEEF})
endforeach()
