# Adds the .cu files to wfrt_cuda.

# One pass of the slow front end gives PTX that every GPU from sm_75 up can run, and from that the machine code.
# CMAKE_CUDA_ARCHITECTURES, such as `native` or 86, takes the place of both.
set(WFRT_CUDA_MACHINE_CODE 90 CACHE STRING "The compute capabilities that get machine code, such as 86;90;120")
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES OFF CACHE STRING "The GPUs to compile for; OFF for WFRT_CUDA_MACHINE_CODE and PTX")
endif()
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()
enable_language(CUDA)
if(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known_code)
  foreach(capability IN LISTS WFRT_CUDA_MACHINE_CODE)
    if(capability GREATER_EQUAL 75 AND known_code MATCHES "sm_${capability}\n")
      string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_75,code=sm_${capability}")
    else()
      message(WARNING "No machine code for sm_${capability}: it is older than sm_75, or this nvcc does not know it")
    endif()
  endforeach()
  string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_75,code=compute_75")
endif()
# CMake before 3.25.2 does not know nvcc's flag for C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

# --fmad=false: products and sums round as on the CPU, which the watertight triangle test depends on.
# -w: the host compiler objects to WFRT_HD_NOINLINE's expansion, and sees the same headers in other files anyway.
set(options --expt-relaxed-constexpr --fmad=false -lineinfo -Xcompiler=-ffp-contract=off,-w)
if(WFRT_WERROR)
  list(APPEND options -Werror=all-warnings)
endif()

# wfrt_kernels(NAME SOURCE [NVCC-OPTION...])
# As relocatable code each large function is assembled once, not once for every kernel that calls it: 50 times as fast.
# Variants define the same functions differently, so each is linked on its own.
function(wfrt_kernels name source)
  set(target wfrt_${name}_kernels)
  add_library(${target} STATIC ${source})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${options} ${ARGN})
  set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}"
    CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON CUDA_RUNTIME_LIBRARY None)
  if(WFRT_TESTS)
    # scripts/ptx-check runs the PTX that nvcc leaves here.
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/ptx)
    target_compile_options(${target} PRIVATE --keep --keep-dir=${PROJECT_BINARY_DIR}/ptx)
  endif()
  target_link_libraries(${target} PRIVATE CUDA::cudart_static)
  target_link_libraries(wfrt_cuda PRIVATE ${target})
endfunction()

# Each variant of core/base/features.h is one file, which includes all that stages call.
set(includes "")
foreach(source IN LISTS WFRT_LANE_SOURCES WFRT_SINGLE_RAY_SOURCES)
  string(APPEND includes "#include \"${source}\"\n")
endforeach()
foreach(variant full functions textured_solids solids textured translucent lean)
  configure_file(runtime/variant.cu.in ${variant}_kernels.cu @ONLY)
  # A kernel gets the registers of the greediest function that it can reach. This leaves room for 16 warps at least.
  wfrt_kernels(${variant} ${CMAKE_CURRENT_BINARY_DIR}/${variant}_kernels.cu -maxrregcount=128)
endforeach()
# It sees declarations of WFRT_HD_NOINLINE functions that its kernels never reach.
wfrt_kernels(build runtime/build_kernels.cu -diag-suppress=114,821)
target_link_libraries(wfrt_cuda PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
