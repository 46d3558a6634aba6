#pragma once

#include <memory>
#include <string>

#include "wavefront/backend.h"

namespace wfrt {

// The simulated GPU, and what is to go wrong with it. Tests may change it between renders.
struct SimulatedCard {
  std::size_t memory_bytes = std::size_t{8} << 30;
  std::size_t stack_bytes = 0;  // that the driver takes for good when a stage's kernel is first loaded or launched
  bool limits_kernel_time = false;
  int driver_version = 13000, needed_driver_version = 12000;
  long allocations_until_failure = -1;  // negative for never
  std::string faulting_kernel;          // a stage's or a build step's name
  unsigned seed = 1;                    // of the order of threads

  // Kept by the simulator.
  std::size_t used_bytes = 0;
  Index largest_launch = 0;  // of a stage, in items
  long downloads = 0, intersect_launches = 0;
};

// Work is queued as on a CUDA stream, and only runs when the host waits for it.
std::unique_ptr<Backend> make_cuda_sim_backend(std::shared_ptr<SimulatedCard> card);

}  // namespace wfrt
