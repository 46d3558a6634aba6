// What the user is told when a GPU cannot do its work. CUDA and the simulator share these words.
#pragma once

#include <string>

#include "wavefront/backend.h"

namespace wfrt {

BackendError gpu_unavailable(const std::string& why);
// Versions are as CUDA gives them: 12040 is 12.4.
std::string driver_too_old(int driver_version, int needed_version);
BackendError too_little_memory(std::size_t wanted_bytes, std::size_t free_bytes, std::size_t used_bytes);
BackendError no_room_for_kernel(const std::string& kernel);
BackendError kernel_timed_out(const std::string& last_kernel);
// `last_kernel` is the one that was launched last; an earlier one may be to blame.
BackendError kernel_fault(const std::string& what, const std::string& last_kernel);

}  // namespace wfrt
