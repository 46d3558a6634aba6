wfrt_layer(cuda USES wavefront SOURCES
  host/gpu.cpp
  host/gpu_backend.cpp
  host/gpu_error.cpp
  host/gpu_runner.cpp
  simulator/sim_kernels.cpp
  simulator/sim_memory.cpp
  simulator/simulator.cpp)
find_package(TBB REQUIRED)
target_link_libraries(wfrt_cuda PRIVATE TBB::tbb fmt::fmt)

if(WFRT_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()
if(CUDAToolkit_FOUND AND CUDAToolkit_NVCC_EXECUTABLE)
  target_sources(wfrt_cuda PRIVATE runtime/cuda_devices.cpp runtime/cuda_gpu.cpp)
  include(runtime/Kernels.cmake)
else()
  message(STATUS "Building without CUDA: the backends are cpu and cuda-sim")
  target_sources(wfrt_cuda PRIVATE no_cuda.cpp)
endif()
