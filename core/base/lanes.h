// Code over lanes works on several rays at once, and is written once for every target, as in ISPC.
//
//   target   lanes   used by
//   avx512   16      the CPU backend
//   avx2     8       the CPU backend
//   scalar   1       a GPU thread, its simulator, the scene readers, and the CPU backend on other processors
//
// Such code lies in `namespace wfrt::inline WFRT_TARGET`, and cmake/Lanes.cmake compiles it for each target.
//
// Float, Double, Int and UInt hold a number for each lane; with one lane they are float, double and so on. Comparing
// them gives a Mask, which combines with &&, || and !. In place of branching on it, code picks with select(), and skips
// work that no lane needs with any() and none(). A function's `active` mask names the lanes whose results count; the
// others may hold anything. Plain values are the same for all lanes, and may be branched on.
//
// No lane's result may depend on the other lanes. That is why pictures keep their bytes however rays are grouped.
#pragma once

#include <cstring>
#include <utility>

#include "core/base/features.h"
#include "core/base/scalar.h"

#ifdef WFRT_TARGET
#define WFRT_SIMD
#include "core/base/simd_math.h"
#else
#define WFRT_TARGET scalar
#endif

namespace wfrt::inline WFRT_TARGET {

#ifndef WFRT_SIMD
inline constexpr int lane_count = 1;
using Mask = bool;
using Float = float;
using Double = double;
using Int = std::int32_t;
using UInt = std::uint32_t;

WFRT_HD constexpr UInt lane_numbers() { return 0; }
WFRT_HD constexpr std::uint32_t mask_to_bits(Mask mask) { return mask ? 1 : 0; }
WFRT_HD constexpr Mask mask_from_bits(std::uint32_t bits) { return bits != 0; }

template <class T>
WFRT_HD T load_lanes(const T* from) {
  return *from;
}
template <class T>
WFRT_HD void store_lanes(T* to, T value, Mask mask = true) {
  if (mask) *to = value;
}
WFRT_HD inline void store_interleaved(float* to, Float a, Float b, Float c, Float d) {
  to[0] = a;
  to[1] = b;
  to[2] = c;
  to[3] = d;
}
WFRT_HD inline void load_interleaved(const float* from, Float& a, Float& b, Float& c, Float& d) {
  a = from[0];
  b = from[1];
  c = from[2];
  d = from[3];
}
WFRT_HD constexpr UInt compressed_lanes(Mask /*mask*/) { return 0; }
template <Plain T>
WFRT_HD constexpr T permute(T value, UInt /*from*/) {
  return value;
}
#endif

// The lanes below `count`.
WFRT_INLINE Mask first_lanes(Index count) {
  return Int(lane_numbers()) < static_cast<int>(min<Index>(count, lane_count));
}
WFRT_INLINE Mask only_lane(int lane) { return mask_from_bits(1U << lane); }
WFRT_INLINE Mask has_flag(UInt flags, std::uint32_t flag) { return (flags & flag) != 0U; }

// Calls body(key, lanes) for each set of active lanes that have the same key.
template <class Body>
WFRT_INLINE void for_each_unique(const UInt& keys, Mask active, Body&& body) {
  while (any(active)) {
    const Index key = get_lane(keys, first_lane(active));
    const Mask same = lane_count == 1 ? active : active && keys == key;
    body(key, same);
    active &= !same;
  }
}

// A struct whose members are all Float, Int or UInt, or such structs. It can be handled word by word.
template <class Record>
inline constexpr std::size_t words_in = sizeof(Record) / sizeof(UInt);

template <class Record>
WFRT_INLINE UInt get_word(const Record& record, std::size_t word) {
  static_assert(std::is_trivially_copyable_v<Record> && sizeof(Record) % sizeof(UInt) == 0);
  UInt value;
  memcpy(static_cast<void*>(&value), reinterpret_cast<const char*>(&record) + word * sizeof value, sizeof value);
  return value;
}
template <class Record>
WFRT_INLINE void set_word(Record& record, std::size_t word, UInt value) {
  memcpy(reinterpret_cast<char*>(&record) + word * sizeof value, &value, sizeof value);
}

// Copies the mask's lanes of such a struct.
template <class Record>
WFRT_INLINE void assign_where(Mask mask, Record& target, const std::type_identity_t<Record>& source) {
#ifdef WFRT_SIMD
  WFRT_UNROLL
  for (std::size_t word = 0; word < words_in<Record>; ++word)
    set_word(target, word, select(mask, get_word(source, word), get_word(target, word)));
#else
  if (mask) target = source;
#endif
}

// Gives each active lane the record that look_up(key) makes. Neighbouring rays mostly share their keys, and gather
// instructions are slow on many processors, so each key is looked up once.
template <class Record, class LookUp>
WFRT_INLINE void gather(Record& target, const UInt& keys, Mask active, LookUp&& look_up) {
  for_each_unique(keys, active, [&](Index key, Mask same) { assign_where(same, target, look_up(key)); });
}

}  // namespace wfrt::inline WFRT_TARGET
