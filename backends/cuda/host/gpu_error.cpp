#include "backends/cuda/host/gpu_error.h"

#include <fmt/format.h>

namespace wfrt {

BackendError gpu_unavailable(const std::string& why) {
  return BackendError{"the CUDA backend is not available: " + why};
}

std::string driver_too_old(int driver_version, int needed_version) {
  const auto dotted = [](int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); };
  return fmt::format(
      "the NVIDIA driver is too old: it runs CUDA {}, and this wfrt was built with CUDA {}. Update the driver, or "
      "build "
      "wfrt with an older CUDA Toolkit",
      dotted(driver_version), dotted(needed_version));
}

BackendError too_little_memory(std::size_t wanted_bytes, std::size_t free_bytes, std::size_t used_bytes) {
  constexpr double mebibyte = 1 << 20;
  return BackendError{
      fmt::format("the GPU has too little memory: wfrt holds {:.1f} MiB and needs {:.1f} MiB more, but {:.1f} MiB are "
                  "free. Close other "
                  "programs that use the GPU, or take --backend cpu",
                  used_bytes / mebibyte, wanted_bytes / mebibyte, free_bytes / mebibyte)};
}

BackendError no_room_for_kernel(const std::string& kernel) {
  return BackendError{fmt::format("the GPU has too little memory for the code and the stacks of '{}'", kernel)};
}

BackendError kernel_timed_out(const std::string& last_kernel) {
  return BackendError{
      fmt::format("the display's driver stopped '{}', which ran past its time limit. Take a GPU that shows no display, "
                  "or --backend cpu",
                  last_kernel)};
}

BackendError kernel_fault(const std::string& what, const std::string& last_kernel) {
  return BackendError{fmt::format(
      "a GPU kernel failed, at or before '{}': {}. With CUDA_LAUNCH_BLOCKING=1 this message names the very kernel; "
      "--backend cpu renders without the GPU",
      last_kernel, what)};
}

}  // namespace wfrt
