// The calls of the CUDA runtime that wfrt, CUB and nvcc's launch stubs make, on the PTX interpreter. All work is done
// at once, whatever its stream. A fault is an error that stays, as on a GPU, and its text says what went wrong.
//
//   WFRT_PTX_FOLDER       where the .ptx files are, if not in the build folder
//   WFRT_PTX_COUNTS       a file for the counts of each launch
//   WFRT_PTX_DISPLAY_CARD if set, the card limits a kernel's time and has no memory pool
#include <cuda_runtime_api.h>

#include <cstdlib>
#include <mutex>

#include "tests/ptx/interpreter/device.h"

namespace {

constexpr std::size_t card_bytes = std::size_t{4} << 30;
constexpr int multiprocessors = 1;

const char* environment(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

struct Runtime {
  wfrt::ptx::Device device{environment("WFRT_PTX_FOLDER", WFRT_PTX_FOLDER), environment("WFRT_PTX_COUNTS", "")};
  std::map<const void*, std::string> kernel_names;
  std::string fault;
  std::mutex mutex;
};

// It is never destroyed, since the program's static objects may still call the runtime.
Runtime& runtime() {
  static auto* const instance = new Runtime;
  return *instance;
}

template <class Work>
cudaError_t on_device(const Work& work) {
  const std::lock_guard lock(runtime().mutex);
  try {
    if (runtime().fault.empty()) work(runtime().device);
  } catch (const wfrt::ptx::Fault& fault) {
    runtime().fault = fault.what();
  }
  return runtime().fault.empty() ? cudaSuccess : cudaErrorLaunchFailure;
}

cudaError_t status() {
  return on_device([](auto& /*device*/) {});
}

template <class T, class Value>
cudaError_t answer(T* place, Value value) {
  *place = value;
  return cudaSuccess;
}

// For streams, events and pools, which hold nothing here.
template <class Handle>
cudaError_t create(Handle* handle) {
  return answer(handle, reinterpret_cast<Handle>(&runtime()));
}

std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uint64_t>(pointer); }

thread_local dim3 pushed_grid, pushed_block;

}  // namespace

extern "C" {

// What nvcc's generated code calls.

void** __cudaRegisterFatBinary(void*) {
  static void* handle;
  return &handle;
}
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}
void __cudaRegisterVar(void**, char*, char*, const char*, int, size_t, int, int) {}
void __cudaRegisterFunction(void**, const char* stub, char*, const char* name, int, uint3*, uint3*, dim3*, dim3*,
                            int*) {
  runtime().kernel_names[stub] = name;
}
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t, void*) {
  pushed_grid = grid;
  pushed_block = block;
  return 0;
}
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, void* stream) {
  *grid = pushed_grid;
  *block = pushed_block;
  *shared_bytes = 0;
  return answer(static_cast<cudaStream_t*>(stream), nullptr);
}
cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t, cudaStream_t) {
  return on_device([&](auto& device) {
    if (grid.x == 0 || block.x == 0 || block.x % wfrt::ptx::warp_size != 0 || grid.y * grid.z * block.y * block.z != 1)
      throw wfrt::ptx::Fault("a launch must be one row of blocks, each one row of whole warps");
    device.launch(runtime().kernel_names.at(stub), grid.x, block.x, arguments);
  });
}
// CUDA 13 launches through these two.
cudaError_t __cudaGetKernel(const void** kernel, const void* stub) { return answer(kernel, stub); }
cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t, cudaStream_t) {
  return cudaLaunchKernel(kernel, grid, block, arguments, 0, nullptr);
}

// The card.

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : cudaErrorInvalidDevice; }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* card, int) {
  *card = {.name = "PTX interpreter"};
  card->major = 9;
  card->multiProcessorCount = multiprocessors;
  card->totalGlobalMem = card_bytes;
  return cudaSuccess;
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  const bool shows_display = std::getenv("WFRT_PTX_DISPLAY_CARD") != nullptr;
  switch (attribute) {
    case cudaDevAttrMultiProcessorCount: return answer(value, multiprocessors);
    case cudaDevAttrMaxGridDimX: return answer(value, INT32_MAX);
    case cudaDevAttrSingleToDoublePrecisionPerfRatio: return answer(value, shows_display ? 64 : 2);
    case cudaDevAttrKernelExecTimeout: return answer(value, shows_display ? 1 : 0);
    case cudaDevAttrMemoryPoolsSupported: return answer(value, shows_display ? 0 : 1);
    default: return cudaErrorInvalidValue;
  }
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* stub) {
  *attributes = {};
  return on_device([&](auto& device) { attributes->ptxVersion = device.target_of(runtime().kernel_names.at(stub)); });
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*, int, size_t, unsigned) {
  return answer(blocks, 1);
}

// Errors.

cudaError_t cudaGetLastError() { return status(); }
cudaError_t cudaPeekAtLastError() { return status(); }
const char* cudaGetErrorString(cudaError_t error) {
  return error == cudaErrorLaunchFailure ? runtime().fault.c_str() : "a call that the PTX interpreter refuses";
}

// Memory.

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  *total = card_bytes;
  return on_device([&](auto& device) { *free = card_bytes - device.memory.used_bytes(); });
}
cudaError_t cudaMalloc(void** memory, size_t bytes) {
  if (runtime().device.memory.used_bytes() + bytes > card_bytes) return cudaErrorMemoryAllocation;
  return on_device([&](auto& device) { *memory = reinterpret_cast<void*>(device.memory.allocate(bytes)); });
}
cudaError_t cudaFree(void* memory) {
  return on_device([&](auto& device) { device.memory.release(address_of(memory)); });
}
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps*) { return create(pool); }
cudaError_t cudaMemPoolDestroy(cudaMemPool_t) { return status(); }
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t) { return status(); }
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return status(); }
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t, cudaMemPoolAttr attribute, void* value) {
  if (attribute != cudaMemPoolAttrReservedMemCurrent) return cudaErrorInvalidValue;
  return on_device([&](auto& device) { *static_cast<std::uint64_t*>(value) = device.memory.used_bytes(); });
}
cudaError_t cudaMallocFromPoolAsync(void** memory, size_t bytes, cudaMemPool_t, cudaStream_t) {
  return cudaMalloc(memory, bytes);
}
cudaError_t cudaFreeAsync(void* memory, cudaStream_t) { return cudaFree(memory); }
cudaError_t cudaMallocHost(void** memory, size_t bytes) {
  *memory = std::malloc(bytes);
  return *memory != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}
cudaError_t cudaFreeHost(void* memory) {
  std::free(memory);
  return cudaSuccess;
}
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return on_device([&](auto& device) {
    const void* source = kind == cudaMemcpyHostToDevice ? from : device.memory.to_read(address_of(from), bytes);
    std::memcpy(kind == cudaMemcpyDeviceToHost ? to : device.memory.to_write(address_of(to), bytes), source, bytes);
  });
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t) {
  return cudaMemcpy(to, from, bytes, kind);
}
cudaError_t cudaMemsetAsync(void* memory, int value, size_t bytes, cudaStream_t) {
  return on_device([&](auto& device) { std::memset(device.memory.to_write(address_of(memory), bytes), value, bytes); });
}

// Streams and events.

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) { return create(stream); }
cudaError_t cudaStreamDestroy(cudaStream_t) { return status(); }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return status(); }
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) { return status(); }
cudaError_t cudaEventCreate(cudaEvent_t* event) { return create(event); }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) { return create(event); }
cudaError_t cudaEventDestroy(cudaEvent_t) { return status(); }
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t) { return status(); }
// The interpreter keeps no time.
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t, cudaEvent_t) { return answer(milliseconds, 0.0F); }

}  // extern "C"
