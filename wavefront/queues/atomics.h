// On the host a wave belongs to one thread, so only a GPU needs atomics.
#pragma once

#include "core/base/portable.h"

namespace wfrt {

#ifdef __CUDACC__
// The threads of a warp that are here together with the same counter and amount. One of them makes the atomic for all.
struct WarpPeers {
  unsigned lanes;

  __device__ WarpPeers(const void* counter, Index amount)
      : lanes(__match_any_sync(__activemask(), reinterpret_cast<unsigned long long>(counter) ^
                                                   (static_cast<unsigned long long>(amount) << 48))) {}
  __device__ int leader() const { return __ffs(lanes) - 1; }
  __device__ Index size() const { return __popc(lanes); }
  // Blocks are one row of threads.
  __device__ Index rank() const { return __popc(lanes & ((1U << threadIdx.x % 32) - 1)); }
};
#endif

// Takes `amount` slots at the end of a queue whose length is `*count`, and returns the first. `amount` is below 2^16.
WFRT_HD inline Index push_index(Index* count, Index amount = 1) {
#ifdef __CUDA_ARCH__
  const WarpPeers peers(count, amount);
  const Index first = peers.rank() == 0 ? atomicAdd(count, peers.size() * amount) : 0;
  return __shfl_sync(peers.lanes, first, peers.leader()) + peers.rank() * amount;
#else
  *count += amount;
  return *count - amount;
#endif
}

// For a counter that all threads add to, most of them the same amount.
WFRT_HD inline void count_up(std::uint64_t* counter, Index amount) {
  if (amount == 0) return;
#ifdef __CUDA_ARCH__
  auto* const sum = reinterpret_cast<unsigned long long*>(counter);
  if (amount >> 16 != 0) {
    atomicAdd(sum, amount);
  } else if (const WarpPeers peers(counter, amount); peers.rank() == 0) {
    atomicAdd(sum, amount * peers.size());
  }
#else
  *counter += amount;
#endif
}

WFRT_HD inline void atomic_or(std::uint32_t* bits, std::uint32_t more) {
#ifdef __CUDA_ARCH__
  atomicOr(bits, more);
#else
  *bits |= more;
#endif
}

WFRT_HD inline void atomic_add(double* sum, double amount) {
#ifdef __CUDA_ARCH__
  atomicAdd(sum, amount);
#else
  *sum += amount;
#endif
}

}  // namespace wfrt
