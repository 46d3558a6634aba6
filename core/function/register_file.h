// The values of a running function.
#pragma once

#include "core/base/lanes.h"
#include "core/function/opcode.h"

namespace wfrt::inline WFRT_TARGET {

#ifndef __CUDACC__

// On a CPU they are an array, which stays in the cache.
template <class Real>
class RegisterFile {
 public:
  // `memory` has room for function_registers values.
  WFRT_INLINE explicit RegisterFile(Real* memory) : memory_(memory) {}

  WFRT_INLINE void set_constant(double value) { memory_[constant_register] = static_cast<ElementOf<Real>>(value); }
  WFRT_INLINE const Real& operator[](unsigned n) const { return memory_[n]; }
  WFRT_INLINE void set(unsigned n, const Real& value) { memory_[n] = value; }

 private:
  Real* memory_;
};

#else

// A GPU cannot index its registers, so an array would lie in local memory. The first few values are variables instead,
// which selections pick from. The compiler takes the lowest free register, so most functions need no others.
template <class Real>
class RegisterFile {
 public:
  WFRT_INLINE explicit RegisterFile(Real* memory) : memory_(memory) {
    for (Real& value : held_) value = 0;
  }

  WFRT_INLINE void set_constant(double value) { constant_ = value; }
  WFRT_INLINE Real operator[](unsigned n) const {
    if (n == accumulator_register) return accumulator_;
    if (n < held) return pick<0, held>(n);
    return n == constant_register ? static_cast<Real>(constant_) : memory_[n];
  }
  WFRT_INLINE void set(unsigned n, Real value) {
    accumulator_ = value;
    if (n == accumulator_register) return;
    WFRT_UNROLL
    for (unsigned i = 0; i < held; ++i) held_[i] = n == i ? value : held_[i];
    if (n >= held) memory_[n] = value;
  }

 private:
  static constexpr unsigned held = 8;

  // Each bit of n halves the choice.
  template <unsigned first, unsigned count>
  WFRT_INLINE Real pick(unsigned n) const {
    if constexpr (count == 1)
      return held_[first];
    else
      return select((n & count / 2) != 0, pick<first + count / 2, count / 2>(n), pick<first, count / 2>(n));
  }

  Real held_[held], accumulator_ = 0;
  double constant_ = 0;
  Real* memory_;
};

#endif

}  // namespace wfrt::inline WFRT_TARGET
