// Four or eight floats: one SIMD register on the host, plain ones on a device.
#pragma once

#include <cstring>

#include "core/portable.h"

// Marks a function that inlines all that it calls, so that its Quads stay in registers, and that uses AVX2 where the
// processor has it.
#if defined(__CUDACC__) || defined(__clang__)
#define WFRT_QUAD_KERNEL
#elif defined(__x86_64__)
#define WFRT_QUAD_KERNEL __attribute__((flatten, target_clones("avx2", "default")))
#else
#define WFRT_QUAD_KERNEL __attribute__((flatten))
#endif

namespace wfrt {

#ifdef __CUDACC__
template <int size>
struct PlainLanes {
  float lanes[size];

  WFRT_HD float operator[](int i) const { return lanes[i]; }
  friend WFRT_HD PlainLanes operator+(PlainLanes a, const PlainLanes& b) {
    for (int i = 0; i < size; ++i) a.lanes[i] += b[i];
    return a;
  }
  friend WFRT_HD PlainLanes operator-(PlainLanes a, const PlainLanes& b) {
    for (int i = 0; i < size; ++i) a.lanes[i] -= b[i];
    return a;
  }
  friend WFRT_HD PlainLanes operator*(PlainLanes a, const PlainLanes& b) {
    for (int i = 0; i < size; ++i) a.lanes[i] *= b[i];
    return a;
  }
};
using Quad = PlainLanes<4>;
using Octet = PlainLanes<8>;

WFRT_HD inline Quad masked_quad(int a, int b, int c, int d, int mask) {
  return {static_cast<float>(a & mask), static_cast<float>(b & mask), static_cast<float>(c & mask),
          static_cast<float>(d & mask)};
}
#else
// No Octet is passed between files.
#pragma GCC diagnostic ignored "-Wpsabi"
using Quad = float __attribute__((vector_size(16)));
using Octet = float __attribute__((vector_size(32)));

inline Quad masked_quad(int a, int b, int c, int d, int mask) {
  using Whole = int __attribute__((vector_size(16)));
  return __builtin_convertvector((Whole{a, b, c, d} & mask), Quad);
}
#endif

template <class Lanes>
WFRT_HD inline Lanes load_lanes(const float* values) {
  Lanes lanes;
  memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

// The quad in each group of four lanes.
template <class Lanes>
WFRT_HD inline Lanes repeated_quad(Quad q) {
  if constexpr (sizeof(Lanes) == sizeof(Quad)) {
    return q;
  } else {
#ifdef __CUDACC__
    return {q[0], q[1], q[2], q[3], q[0], q[1], q[2], q[3]};
#else
    return __builtin_shufflevector(q, q, 0, 1, 2, 3, 4, 5, 6, 7);
#endif
  }
}

// One lane of `own`, and in the three others that same lane of `others`.
template <int lane>
WFRT_HD inline Quad lane_among(Quad own, Quad others) {
#ifdef __CUDACC__
  Quad result{others[lane], others[lane], others[lane], others[lane]};
  result.lanes[lane] = own[lane];
  return result;
#else
  return __builtin_shufflevector(own, others, 4 + lane, lane == 1 ? 1 : 4 + lane, lane == 2 ? 2 : 4 + lane,
                                 lane == 3 ? 3 : 4 + lane);
#endif
}

WFRT_HD inline Quad quad_of(float value) { return Quad{value, value, value, value}; }

}  // namespace wfrt
