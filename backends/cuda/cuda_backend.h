// The CUDA backend and its simulator. Nothing here needs the CUDA Toolkit's headers.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "wavefront/backend.h"

namespace wfrt {

struct GpuInfo {
  std::string name;
  int major = 0, minor = 0;  // the compute capability
  int multiprocessors = 0;
  std::size_t memory_bytes = 0;
  int fp32_to_fp64_ratio = 2;       // of their rates: 2 on an H100, 64 on a GeForce card
  bool limits_kernel_time = false;  // as on a card that shows a display
  bool has_memory_pool = false;
};

struct GpuList {
  std::vector<GpuInfo> gpus;  // in the order of their device indices
  std::string why_none;       // set if there are none, such as "no NVIDIA driver is installed"
};

// Whether this build has CUDA and an NVIDIA driver is installed. It does not start the driver, so it is always quick.
bool cuda_driver_present();

// Starts the driver where there is one, which can take some tenths of a second. Never throws.
GpuList list_gpus();

// Throws BackendError at once if there is no driver. Otherwise it returns at once and creates the GPU's context in the
// background: call it before reading the scene. What goes wrong there is thrown by the first render(), before any
// pixel. The backend keeps its context from one render to the next.
std::unique_ptr<Backend> make_cuda_backend(int device = 0);

// The same host code and kernel bodies on a simulated device. Its timings say nothing about a GPU.
std::unique_ptr<Backend> make_cuda_sim_backend();

}  // namespace wfrt
