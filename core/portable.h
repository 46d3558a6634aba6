// The few things that differ between host and device compilation.
#pragma once

#include <cstdint>

// WFRT_HD marks a function that stages may call. WFRT_OUTLINE marks a large one that is declared in a header and
// defined in a .cpp file under core/: the host compiles that file once, and the CUDA build includes it.
#ifdef __CUDACC__
#define WFRT_HD __host__ __device__
#define WFRT_OUTLINE __host__ __device__ __noinline__ inline
#else
#define WFRT_HD
#define WFRT_OUTLINE
#endif

// On the host a WFRT_FLAT function inlines all that it calls, but for the rare paths that are marked WFRT_APART.
#ifdef __CUDACC__
#define WFRT_APART
#define WFRT_FLAT
#else
#define WFRT_APART __attribute__((noinline))
#define WFRT_FLAT __attribute__((noinline, flatten))
#endif

// For the short loops that are all that many shapes do, which GCC's -O2 would leave rolled.
#if defined(__CUDACC__) || defined(__clang__)
#define WFRT_UNROLL
#else
#define WFRT_UNROLL _Pragma("GCC unroll 12")
#endif

namespace wfrt {

// Records refer to each other by their place in an array.
using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

struct Range {
  Index first = 0;
  Index count = 0;

  WFRT_HD Index end() const { return first + count; }
  bool operator==(const Range&) const = default;
};

// A stage's lean form leaves out the code that a simple scene never reaches, and so the registers that it would need.
enum class Form { lean, full };

}  // namespace wfrt
