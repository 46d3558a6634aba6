// Single instructions that host and device spell differently.
#pragma once

#include <atomic>
#include <bit>

#include "core/base/scalar.h"

namespace wfrt {

// Rounded once on a GPU and twice on a CPU, so only for tests that leave room for either.
WFRT_HD inline float multiply_add(float a, float b, float c) {
#ifdef __CUDA_ARCH__
  return __fmaf_rn(a, b, c);
#else
  return a * b + c;
#endif
}

// For numbers that are not NaN. On a GPU min() and max() take two instructions, since they must keep a NaN's place.
WFRT_HD inline float lesser(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return min(a, b);
#endif
}

WFRT_HD inline float greater(float a, float b) {
#ifdef __CUDA_ARCH__
  return fmaxf(a, b);
#else
  return max(a, b);
#endif
}

// Reads a record that no thread of the launch writes. A GPU does so 16 bytes at a time, not member by member.
template <class Record>
WFRT_HD inline Record load_wide(const Record& record) {
  static_assert(alignof(Record) % 16 == 0);
#ifdef __CUDA_ARCH__
  uint4 words[sizeof record / 16];
  for (unsigned i = 0; i < sizeof record / 16; ++i) words[i] = __ldg(reinterpret_cast<const uint4*>(&record) + i);
  Record copy;
  memcpy(&copy, words, sizeof copy);
  return copy;
#else
  return record;
#endif
}

// The places of the lowest and the highest set bit. There must be one.
WFRT_HD inline std::uint32_t lowest_bit(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

WFRT_HD inline int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

WFRT_HD inline int highest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return 63 - __clzll(static_cast<long long>(bits));
#else
  return 63 - std::countl_zero(bits);
#endif
}

// Raises `most` to at least `value`. It looks first, so that most of many threads write nothing.
WFRT_HD inline void atomic_max(std::uint32_t& most, std::uint32_t value) {
#ifdef __CUDA_ARCH__
  if (value > *static_cast<volatile std::uint32_t*>(&most)) atomicMax(&most, value);
#else
  const std::atomic_ref shared(most);
  std::uint32_t seen = shared.load(std::memory_order_relaxed);
  while (value > seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
#endif
}

}  // namespace wfrt
