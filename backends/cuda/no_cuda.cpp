// The CUDA backend of a build without the CUDA Toolkit.
#include "backends/cuda/cuda_backend.h"
#include "backends/cuda/host/gpu_error.h"

namespace wfrt {

bool cuda_driver_present() { return false; }

GpuList list_gpus() { return {{}, "this wfrt was built without the CUDA Toolkit"}; }

std::unique_ptr<Backend> make_cuda_backend(int /*device*/) { throw gpu_unavailable(list_gpus().why_none); }

}  // namespace wfrt
