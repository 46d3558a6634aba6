// The few things that differ between host and device compilation.
#pragma once

#include <cstdint>

// WFRT_HD marks a function that stages may call. WFRT_HD_NOINLINE marks a large one, which is compiled once and called.
// If it is defined in a .cpp file, the CUDA build includes that file: see cmake/Lanes.cmake.
#ifdef __CUDACC__
#define WFRT_HD __host__ __device__
#define WFRT_HD_NOINLINE __host__ __device__ __noinline__ inline
#else
#define WFRT_HD
#define WFRT_HD_NOINLINE __attribute__((noinline))
#endif

// For a function over lanes that is too small to call, although a compiler would count its many registers as size.
#ifdef __CUDACC__
#define WFRT_INLINE __host__ __device__ __forceinline__
#elif defined(__OPTIMIZE__)
#define WFRT_INLINE __attribute__((always_inline)) inline
#else
#define WFRT_INLINE inline
#endif

// A middling function that several places call. A CPU would inline too much code; a GPU saves stack by inlining it.
#ifdef __CUDACC__
#define WFRT_HD_CALLED __host__ __device__ inline
#else
#define WFRT_HD_CALLED __attribute__((noinline))
#endif

// On the host, inlines all that the function calls, but for what is marked WFRT_HD_NOINLINE.
#ifdef __CUDACC__
#define WFRT_FLATTEN
#else
#define WFRT_FLATTEN __attribute__((flatten))
#endif

// Keeps the compiler from unrolling a short loop with a large body.
#if defined(__CUDACC__) || defined(__clang__)
#define WFRT_KEEP_LOOP _Pragma("unroll 1")
#else
#define WFRT_KEEP_LOOP  // GCC leaves such loops alone
#endif

// For a loop over the words of a record, which must stay in registers.
#if defined(__CUDACC__) || defined(__clang__)
#define WFRT_UNROLL _Pragma("unroll")
#else
#define WFRT_UNROLL _Pragma("GCC unroll 64")
#endif

namespace wfrt {

// A small struct as the parameter of a function that is not inlined. A CPU would copy its lanes through memory, whereas
// a GPU passes a value in registers, and needs local memory for what a reference names.
template <class T>
#ifdef __CUDACC__
using Passed = const T;
#else
using Passed = const T&;
#endif

// Records refer to each other by their place in an array.
using Index = std::uint32_t;
inline constexpr Index no_index = ~Index{0};

struct Range {
  Index first = 0;
  Index count = 0;

  WFRT_HD Index end() const { return first + count; }
  bool operator==(const Range&) const = default;
};

}  // namespace wfrt
