# Adds the .cu files to wfrt_cuda.

# One pass of the slow front end gives PTX that every GPU from sm_75 up can run, and from that the code for sm_90.
# CMAKE_CUDA_ARCHITECTURES, such as `native` or 86, takes the place of both.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES OFF CACHE STRING "The GPUs to compile for; OFF for sm_90 and PTX for sm_75 and up")
endif()
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()
enable_language(CUDA)
if(NOT CMAKE_CUDA_ARCHITECTURES)
  string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_75,code=sm_90 -gencode=arch=compute_75,code=compute_75")
endif()
# CMake before 3.25.2 does not know nvcc's flag for C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

# The sources that define WFRT_OUTLINE functions are compiled for the device as part of stage_kernels.cu.
get_target_property(core_sources wfrt_core SOURCES)
get_target_property(wavefront_sources wfrt_wavefront SOURCES)
set(includes "")
foreach(source IN LISTS core_sources wavefront_sources)
  file(STRINGS ${source} outlined REGEX WFRT_OUTLINE LIMIT_COUNT 1)
  if(outlined)
    file(RELATIVE_PATH source ${PROJECT_SOURCE_DIR} ${source})
    string(APPEND includes "#include \"${source}\"\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT outlined_sources.h CONTENT "${includes}")

# --fmad=false: products and sums round as on the CPU, which the watertight triangle test depends on.
# -w: the host compiler objects to WFRT_OUTLINE's expansion, and sees the same headers in other files anyway.
set(options --expt-relaxed-constexpr --fmad=false -lineinfo -Xcompiler=-ffp-contract=off,-w)
if(WFRT_WERROR)
  list(APPEND options -Werror=all-warnings)
endif()
target_compile_options(wfrt_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${options}>")
target_sources(wfrt_cuda PRIVATE runtime/stage_kernels.cu runtime/build_kernels.cu runtime/lean_kernels.cu)
target_include_directories(wfrt_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# As relocatable code each large function is assembled once, not once for every kernel that calls it: ten times as fast.
set_target_properties(wfrt_cuda PROPERTIES CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}"
  CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON CUDA_RUNTIME_LIBRARY None)
target_link_libraries(wfrt_cuda PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
# These two see declarations of WFRT_OUTLINE functions that their kernels never reach.
set_source_files_properties(runtime/build_kernels.cu runtime/lean_kernels.cu PROPERTIES COMPILE_OPTIONS -diag-suppress=821)
# A kernel gets the registers of the greediest function that it can reach. This leaves room for 16 warps at least.
set_source_files_properties(runtime/stage_kernels.cu PROPERTIES COMPILE_OPTIONS -maxrregcount=128)
