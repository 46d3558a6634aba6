// Compiles a piece of work for several instruction sets, and runs the best that this processor has.
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "wavefront/queue.h"

namespace wfrt {

// The caller promises that the lanes are independent.
template <Index width = block_lanes, class Body>
void for_each_lane(const Body& body) {
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (Index lane = 0; lane < width; ++lane) body(lane);
}

// A bit for each lane that passes the test.
template <class Test>
std::uint32_t lanes_where(const Test& test) {
#ifdef __SSE2__
  // No compiler finds the instruction that collects sign bits by itself.
  alignas(64) std::uint32_t masks[block_lanes];
  for_each_lane([&](Index lane) { masks[lane] = mask_of(test(lane)); });
  asm("" : "+m"(masks));  // GCC 12 otherwise packs the vectors of another loop
  const auto* quads = reinterpret_cast<const __m128i*>(masks);
  return _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(quads[0], quads[1]), _mm_packs_epi32(quads[2], quads[3])));
#else
  std::uint32_t lanes = 0;
  for (Index lane = 0; lane < block_lanes; ++lane) lanes |= (test(lane) ? 1U : 0U) << lane;
  return lanes;
#endif
}

template <class Body>
void for_each_bit(std::uint32_t lanes, const Body& body) {
  for (; lanes != 0; lanes &= lanes - 1) body(static_cast<Index>(std::countr_zero(lanes)));
}

// These take their work by value: the compiler then knows that no store can change it.
template <class Work>
[[gnu::flatten, gnu::noinline]] void run_baseline(Work work) {
  work();
}

#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
template <class Work>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] void run_avx2(Work work) {
  work();
}

template <class Work>
[[gnu::flatten, gnu::target("avx512f,avx512dq,avx512bw,avx512vl,bmi,bmi2,popcnt")]] void run_avx512(Work work) {
  work();
}

template <class Work>
void run_widest(const Work& work) {
  if (__builtin_cpu_supports("avx512vl"))
    run_avx512(work);
  else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    run_avx2(work);
  else
    run_baseline(work);
}
#else
template <class Work>
void run_widest(const Work& work) {
  run_baseline(work);
}
#endif

}  // namespace wfrt
