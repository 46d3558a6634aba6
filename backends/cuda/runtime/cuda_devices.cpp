// Which GPUs there are, or why there are none.
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include "backends/cuda/cuda_backend.h"
#include "backends/cuda/host/gpu_error.h"

namespace wfrt {
namespace {

std::string why_no_gpu(cudaError_t status) {
  if (status == cudaSuccess || status == cudaErrorNoDevice) return "the NVIDIA driver finds no GPU";
  int driver_version = 0;
  if (status == cudaErrorInsufficientDriver && cudaDriverGetVersion(&driver_version) == cudaSuccess &&
      driver_version > 0) {
    return driver_too_old(driver_version, CUDART_VERSION);
  }
  return std::string("the NVIDIA driver does not start: ") + cudaGetErrorString(status);
}

int attribute_of(int device, cudaDeviceAttr attribute) {
  int value = 0;
  cudaDeviceGetAttribute(&value, attribute, device);
  return value;
}

}  // namespace

bool cuda_driver_present() {
  // The runtime would load the same library, so it stays open.
  static const bool present = dlopen("libcuda.so.1", RTLD_LAZY) != nullptr;
  return present;
}

GpuList list_gpus() {
  if (!cuda_driver_present()) return {{}, "no NVIDIA driver is installed"};
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess || count == 0)
    return {{}, why_no_gpu(status)};
  GpuList list;
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp card{};
    if (const cudaError_t status = cudaGetDeviceProperties(&card, device); status != cudaSuccess)
      return {{}, why_no_gpu(status)};
    list.gpus.push_back({card.name, card.major, card.minor, card.multiProcessorCount, card.totalGlobalMem,
                         attribute_of(device, cudaDevAttrSingleToDoublePrecisionPerfRatio),
                         attribute_of(device, cudaDevAttrKernelExecTimeout) != 0,
                         attribute_of(device, cudaDevAttrMemoryPoolsSupported) != 0});
  }
  return list;
}

}  // namespace wfrt
