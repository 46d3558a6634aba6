#pragma once

#include "core/base/portable.h"

namespace wfrt {

// The answer to a test with error bounds. It is in doubt if it is possibly, but not surely, true.
struct Verdict {
  bool surely, possibly;

  WFRT_INLINE static constexpr Verdict no() { return {false, false}; }
  WFRT_INLINE static constexpr Verdict yes() { return {true, true}; }
  WFRT_INLINE static constexpr Verdict doubt() { return {false, true}; }
  WFRT_INLINE bool in_doubt() const { return possibly && !surely; }

  WFRT_INLINE friend Verdict operator!(Verdict a) { return {!a.possibly, !a.surely}; }
  WFRT_INLINE friend Verdict operator&&(Verdict a, Verdict b) {
    return {a.surely && b.surely, a.possibly && b.possibly};
  }
  WFRT_INLINE friend Verdict operator||(Verdict a, Verdict b) { return !(!a && !b); }
};

}  // namespace wfrt
