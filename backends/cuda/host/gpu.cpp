#include "backends/cuda/host/gpu.h"

#include <algorithm>

#include "backends/cuda/host/gpu_error.h"

namespace wfrt {

void* Gpu::allocate(std::size_t bytes) {
  allocations_.reserve(allocations_.size() + 1);
  void* memory = try_allocate(bytes);
  if (memory == nullptr) throw too_little_memory(bytes, free_bytes(), used_bytes_);
  allocations_.emplace_back(memory, bytes);
  used_bytes_ += bytes;
  peak_bytes_ = max(peak_bytes_, used_bytes_);
  return memory;
}

void Gpu::release(void* memory) noexcept {
  const auto found =
      std::find_if(allocations_.begin(), allocations_.end(), [&](const auto& each) { return each.first == memory; });
  deallocate(memory, found->second);
  used_bytes_ -= found->second;
  allocations_.erase(found);
}

}  // namespace wfrt
