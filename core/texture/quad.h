// Four floats: one SIMD register on the host, four plain ones on a device.
#pragma once

#include <cstring>

#include "core/portable.h"

namespace wfrt {

#ifdef __CUDACC__
#define WFRT_QUAD_KERNEL

struct Quad {
  float lanes[4];

  WFRT_HD float operator[](int i) const { return lanes[i]; }
  friend WFRT_HD Quad operator+(Quad a, Quad b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]}; }
  friend WFRT_HD Quad operator-(Quad a, Quad b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]}; }
  friend WFRT_HD Quad operator*(Quad a, Quad b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}; }
};

WFRT_HD inline Quad load_quad(const float* values) { return {values[0], values[1], values[2], values[3]}; }

WFRT_HD inline Quad masked_quad(int a, int b, int c, int d, int mask) {
  return {static_cast<float>(a & mask), static_cast<float>(b & mask), static_cast<float>(c & mask),
          static_cast<float>(d & mask)};
}
#else
// Marks a function that inlines all that it calls, so that its Quads stay in registers.
#define WFRT_QUAD_KERNEL __attribute__((flatten))

using Quad = float __attribute__((vector_size(16)));

inline Quad load_quad(const float* values) {
  Quad quad;
  std::memcpy(&quad, values, sizeof quad);
  return quad;
}

inline Quad masked_quad(int a, int b, int c, int d, int mask) {
  using Whole = int __attribute__((vector_size(16)));
  return __builtin_convertvector((Whole{a, b, c, d} & mask), Quad);
}
#endif

WFRT_HD inline Quad quad_of(float value) { return Quad{value, value, value, value}; }
WFRT_HD inline float sum_of(Quad q) { return (q[0] + q[2]) + (q[1] + q[3]); }

}  // namespace wfrt
