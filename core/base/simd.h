// The lanes of a SIMD target, over Highway. Only core/base/lanes.h includes this; it describes the operations.
#pragma once

#include <hwy/highway.h>

#include <cstring>

#include "core/base/scalar.h"

static_assert(HWY_TARGET == HWY_AVX2 || HWY_TARGET <= HWY_AVX3, "cmake/Lanes.cmake has the compiler's flags");

namespace wfrt::inline WFRT_TARGET {

// The overloads below would hide those for plain numbers.
using wfrt::high_bits, wfrt::low_bits, wfrt::min_lane, wfrt::select;

namespace hn = hwy::HWY_NAMESPACE;
template <class T>
inline constexpr hn::ScalableTag<T> tag;
template <class T>
using Register = hn::Vec<hn::ScalableTag<T>>;

inline constexpr int lane_count = hn::MaxLanes(tag<float>);

// One mask type serves all element types, although doubles take two registers.
struct Mask {
  using Half = hn::Mask<hn::ScalableTag<double>>;
  hn::Mask<hn::ScalableTag<float>> raw;

  Mask() = default;
  WFRT_INLINE Mask(decltype(raw) mask) : raw(mask) {}
  template <std::same_as<bool> Bool>
  WFRT_INLINE Mask(Bool set) : Mask(from_bits(set ? (1U << lane_count) - 1 : 0)) {}

  // Highway 1.0 cannot convert between masks of different element sizes.
#if HWY_TARGET <= HWY_AVX3
  WFRT_INLINE Mask(Half low, Half high) : raw{_mm512_kunpackb(high.raw, low.raw)} {}
  WFRT_INLINE Half half(int which) const {
    return {static_cast<__mmask8>(which == 0 ? raw.raw : _kshiftri_mask16(raw.raw, 8))};
  }
  WFRT_INLINE static Mask from_bits(std::uint32_t bits) { return decltype(raw){static_cast<__mmask16>(bits)}; }
  WFRT_INLINE std::uint32_t bits() const { return raw.raw; }
#else
  WFRT_INLINE Mask(Half low, Half high)
      : raw(hn::MaskFromVec(hn::ConcatEven(tag<float>, hn::BitCast(tag<float>, hn::VecFromMask(tag<double>, high)),
                                           hn::BitCast(tag<float>, hn::VecFromMask(tag<double>, low))))) {}
  WFRT_INLINE Half half(int which) const {
    const auto words = hn::BitCast(tag<std::int32_t>, hn::VecFromMask(tag<float>, raw));
    const auto part = which == 0 ? hn::LowerHalf(words) : hn::UpperHalf(hn::Full128<std::int32_t>{}, words);
    return hn::MaskFromVec(hn::BitCast(tag<double>, hn::PromoteTo(tag<std::int64_t>, part)));
  }
  WFRT_INLINE static Mask from_bits(std::uint32_t bits) {
    const auto own = hn::Set(tag<std::uint32_t>, 1) << hn::Iota(tag<std::uint32_t>, 0);
    return hn::RebindMask(tag<float>, hn::TestBit(hn::Set(tag<std::uint32_t>, bits), own));
  }
  WFRT_INLINE std::uint32_t bits() const { return static_cast<std::uint32_t>(_mm256_movemask_ps(raw.raw)); }
#endif

  WFRT_INLINE friend Mask operator&&(Mask a, Mask b) { return hn::And(a.raw, b.raw); }
  WFRT_INLINE friend Mask operator||(Mask a, Mask b) { return hn::Or(a.raw, b.raw); }
  WFRT_INLINE friend Mask operator!=(Mask a, Mask b) { return hn::Xor(a.raw, b.raw); }
  WFRT_INLINE friend Mask operator==(Mask a, Mask b) { return hn::Not(hn::Xor(a.raw, b.raw)); }
  WFRT_INLINE friend Mask operator!(Mask a) { return hn::Not(a.raw); }
  WFRT_INLINE Mask& operator&=(Mask other) { return *this = *this && other; }
  WFRT_INLINE Mask& operator|=(Mask other) { return *this = *this || other; }

  WFRT_INLINE friend bool any(Mask mask) { return mask.bits() != 0; }
  WFRT_INLINE friend bool none(Mask mask) { return mask.bits() == 0; }
  WFRT_INLINE friend bool all(Mask mask) { return mask.bits() == (1U << lane_count) - 1; }
  WFRT_INLINE friend Index count_lanes(Mask mask) { return std::popcount(mask.bits()); }
  WFRT_INLINE friend int first_lane(Mask mask) { return std::countr_zero(mask.bits()); }
  WFRT_INLINE friend bool get_lane(Mask mask, int lane) { return (mask.bits() >> lane & 1) != 0; }
  WFRT_INLINE friend void set_lane(Mask& mask, int lane, bool set) {
    mask = from_bits((mask.bits() & ~(1U << lane)) | (set ? 1U << lane : 0));
  }
  WFRT_INLINE friend Mask select(Mask mask, Mask if_set, Mask if_clear) {
    return (mask && if_set) || (!mask && if_clear);
  }
  template <class Body>
  WFRT_INLINE friend void for_each_lane(Mask mask, Body&& body) {
    for (std::uint32_t left = mask.bits(); left != 0; left &= left - 1) body(std::countr_zero(left));
  }
};

// A double must not become a float unnoticed: with one lane, the same expression would be computed in doubles.
template <class From, class To>
concept Broadcasts = Plain<From> && !std::same_as<From, bool> &&
                     (!std::is_floating_point_v<From> || (std::is_floating_point_v<To> && sizeof(From) <= sizeof(To)));

template <class T>
struct Simd {
  static constexpr bool two_registers = sizeof(T) == 8;
  Register<T> raw[two_registers ? 2 : 1];

  Simd() = default;
  template <Broadcasts<T> From>
  WFRT_INLINE Simd(From value) : Simd(make([&](int) { return hn::Set(tag<T>, static_cast<T>(value)); })) {}
  template <std::same_as<double> From>
  requires(std::same_as<T, float>) WFRT_INLINE explicit Simd(From value) : Simd(static_cast<T>(value)) {}
  // As static_cast does for each lane. Unsigned values must be below 2^31.
  template <class From>
  WFRT_INLINE explicit(!std::same_as<From, float> || !two_registers) Simd(Simd<From> from) : Simd(converted(from)) {}

  // From the register that register_at(0 or 1) gives.
  template <class RegisterAt>
  WFRT_INLINE static Simd make(const RegisterAt& register_at) {
    Simd result;
    result.raw[0] = register_at(0);
    if constexpr (two_registers) result.raw[1] = register_at(1);
    return result;
  }

  // Lambdas are not always inlined, so the operators are written out by macros.
#define WFRT_UNARY(name, operation)                              \
  WFRT_INLINE friend Simd name(Simd a) {                         \
    a.raw[0] = operation(a.raw[0]);                              \
    if constexpr (two_registers) a.raw[1] = operation(a.raw[1]); \
    return a;                                                    \
  }
#define WFRT_BINARY(name, operation)                                       \
  WFRT_INLINE friend Simd name(Simd a, Simd b) {                           \
    a.raw[0] = operation(a.raw[0], b.raw[0]);                              \
    if constexpr (two_registers) a.raw[1] = operation(a.raw[1], b.raw[1]); \
    return a;                                                              \
  }
#define WFRT_COMPARISON(name, operation)                                         \
  WFRT_INLINE friend Mask name(Simd a, Simd b) {                                 \
    if constexpr (two_registers)                                                 \
      return Mask(operation(a.raw[0], b.raw[0]), operation(a.raw[1], b.raw[1])); \
    else                                                                         \
      return hn::RebindMask(tag<float>, operation(a.raw[0], b.raw[0]));          \
  }
  WFRT_BINARY(operator+, hn::Add)
  WFRT_BINARY(operator-, hn::Sub)
  WFRT_BINARY(operator*, hn::Mul)
  WFRT_BINARY(operator/, hn::Div)
  WFRT_BINARY(operator&, hn::And)
  WFRT_BINARY(operator|, hn::Or)
  WFRT_BINARY(operator^, hn::Xor)
  WFRT_BINARY(copysign, hn::CopySign)
  WFRT_BINARY(min, min_or_first)
  WFRT_BINARY(max, max_or_first)
  WFRT_UNARY(operator-, hn::Neg)
  WFRT_UNARY(operator~, hn::Not)
  WFRT_UNARY(abs, hn::Abs)
  WFRT_UNARY(sqrt, hn::Sqrt)
  WFRT_UNARY(floor, hn::Floor)
  WFRT_UNARY(ceil, hn::Ceil)
  WFRT_UNARY(trunc, hn::Trunc)
  WFRT_COMPARISON(operator==, hn::Eq)
  WFRT_COMPARISON(operator<, hn::Lt)
  WFRT_COMPARISON(operator<=, at_most)
#undef WFRT_UNARY
#undef WFRT_BINARY
#undef WFRT_COMPARISON

  WFRT_INLINE friend Mask operator!=(Simd a, Simd b) { return !(a == b); }
  WFRT_INLINE friend Mask operator>(Simd a, Simd b) { return b < a; }
  WFRT_INLINE friend Mask operator>=(Simd a, Simd b) { return b <= a; }
  WFRT_INLINE friend Simd operator<<(Simd a, int bits) { return a.raw[0] = hn::ShiftLeftSame(a.raw[0], bits), a; }
  WFRT_INLINE friend Simd operator>>(Simd a, int bits) { return a.raw[0] = hn::ShiftRightSame(a.raw[0], bits), a; }
  WFRT_INLINE Simd& operator+=(Simd other) { return *this = *this + other; }
  WFRT_INLINE Simd& operator-=(Simd other) { return *this = *this - other; }
  WFRT_INLINE Simd& operator*=(Simd other) { return *this = *this * other; }

  WFRT_INLINE friend Simd mul_add(Simd a, Simd b, Simd c) {
    a.raw[0] = hn::MulAdd(a.raw[0], b.raw[0], c.raw[0]);
    if constexpr (two_registers) a.raw[1] = hn::MulAdd(a.raw[1], b.raw[1], c.raw[1]);
    return a;
  }
  WFRT_INLINE friend Simd select(Mask mask, Simd if_set, Simd if_clear) {
    if constexpr (two_registers) {
      if_set.raw[0] = hn::IfThenElse(mask.half(0), if_set.raw[0], if_clear.raw[0]);
      if_set.raw[1] = hn::IfThenElse(mask.half(1), if_set.raw[1], if_clear.raw[1]);
    } else {
      if_set.raw[0] = hn::IfThenElse(hn::RebindMask(tag<T>, mask.raw), if_set.raw[0], if_clear.raw[0]);
    }
    return if_set;
  }

  WFRT_INLINE friend T get_lane(const Simd& value, int lane) {
    T element;
    std::memcpy(&element, reinterpret_cast<const char*>(&value) + lane * sizeof(T), sizeof(T));
    return element;
  }
  WFRT_INLINE friend void set_lane(Simd& target, int lane, T element) {
    std::memcpy(reinterpret_cast<char*>(&target) + lane * sizeof(T), &element, sizeof(T));
  }

 private:
  // x86 gives its second operand if either is NaN.
  WFRT_INLINE static Register<T> min_or_first(Register<T> a, Register<T> b) { return hn::Min(b, a); }
  WFRT_INLINE static Register<T> max_or_first(Register<T> a, Register<T> b) { return hn::Max(b, a); }
  WFRT_INLINE static auto at_most(Register<T> a, Register<T> b) {
    if constexpr (std::is_integral_v<T>)
      return hn::Not(hn::Lt(b, a));
    else
      return hn::Le(a, b);
  }

  template <class From>
  WFRT_INLINE static Simd converted(Simd<From> from) {
    using Signed = std::int32_t;
    Simd result;
    if constexpr (std::is_integral_v<T> && std::is_integral_v<From>) {
      result.raw[0] = hn::BitCast(tag<T>, from.raw[0]);
    } else if constexpr (std::is_unsigned_v<T> || std::is_unsigned_v<From>) {
      result = Simd(Simd<Signed>(from));
    } else if constexpr (two_registers) {
      result.raw[0] = hn::PromoteTo(tag<T>, hn::LowerHalf(from.raw[0]));
      result.raw[1] = hn::PromoteTo(tag<T>, hn::UpperHalf(hn::Half<hn::ScalableTag<From>>{}, from.raw[0]));
    } else if constexpr (Simd<From>::two_registers) {
      const hn::Half<hn::ScalableTag<T>> half;
      result.raw[0] = hn::Combine(tag<T>, hn::DemoteTo(half, from.raw[1]), hn::DemoteTo(half, from.raw[0]));
    } else {
      result.raw[0] = hn::ConvertTo(tag<T>, from.raw[0]);
    }
    return result;
  }
};

using Float = Simd<float>;
using Double = Simd<double>;
using Int = Simd<std::int32_t>;
using UInt = Simd<std::uint32_t>;

template <Plain A, Plain B>
WFRT_INLINE auto select(Mask mask, A if_set, B if_clear) {
  using Common = std::common_type_t<A, B>;
  using Result = Simd<std::conditional_t<std::is_enum_v<Common>, std::uint32_t, Common>>;
  return select(mask, Result(if_set), Result(if_clear));
}

WFRT_INLINE UInt from_register(Register<std::uint32_t> words) {
  UInt result;
  result.raw[0] = words;
  return result;
}
WFRT_INLINE UInt low_bits(Double x) {
  constexpr auto words = tag<std::uint32_t>;
  return from_register(hn::ConcatEven(words, hn::BitCast(words, x.raw[1]), hn::BitCast(words, x.raw[0])));
}
WFRT_INLINE UInt high_bits(Double x) {
  constexpr auto words = tag<std::uint32_t>;
  return from_register(hn::ConcatOdd(words, hn::BitCast(words, x.raw[1]), hn::BitCast(words, x.raw[0])));
}

WFRT_INLINE UInt lane_numbers() { return from_register(hn::Iota(tag<std::uint32_t>, 0)); }
WFRT_INLINE Index min_lane(UInt value) { return hn::GetLane(hn::MinOfLanes(tag<std::uint32_t>, value.raw[0])); }
WFRT_INLINE std::uint32_t mask_to_bits(Mask mask) { return mask.bits(); }
WFRT_INLINE Mask mask_from_bits(std::uint32_t bits) { return Mask::from_bits(bits); }

template <class T>
WFRT_INLINE Simd<T> load_lanes(const T* from) {
  Simd<T> value;
  value.raw[0] = hn::LoadU(tag<T>, from);
  if constexpr (Simd<T>::two_registers) value.raw[1] = hn::LoadU(tag<T>, from + lane_count / 2);
  return value;
}
template <class T>
WFRT_INLINE void store_lanes(T* to, Simd<T> value) {
  hn::StoreU(value.raw[0], tag<T>, to);
  if constexpr (Simd<T>::two_registers) hn::StoreU(value.raw[1], tag<T>, to + lane_count / 2);
}
template <class T>
WFRT_INLINE void store_lanes(T* to, Simd<T> value, Mask mask) {
  if constexpr (HWY_TARGET <= HWY_AVX3)
    hn::BlendedStore(value.raw[0], hn::RebindMask(tag<T>, mask.raw), tag<T>, to);
  else
    store_lanes(to, select(mask, value, load_lanes(to)));  // AVX2's masked stores are very slow on AMD's processors
}

// Interleaves four values, so that those of each lane follow each other; and the reverse.
WFRT_INLINE void store_interleaved(float* to, Float a, Float b, Float c, Float d) {
  hn::StoreInterleaved4(a.raw[0], b.raw[0], c.raw[0], d.raw[0], tag<float>, to);
}
WFRT_INLINE void load_interleaved(const float* from, Float& a, Float& b, Float& c, Float& d) {
  hn::LoadInterleaved4(tag<float>, from, a.raw[0], b.raw[0], c.raw[0], d.raw[0]);
}

// The numbers of the mask's lanes, moved to the front.
WFRT_INLINE UInt compressed_lanes(Mask mask) {
  return from_register(hn::Compress(lane_numbers().raw[0], hn::RebindMask(tag<std::uint32_t>, mask.raw)));
}
// Lane i gets the value of lane from[i].
template <class T>
WFRT_INLINE Simd<T> permute(const Simd<T>& value, UInt from) {
  Simd<T> result;
  if constexpr (Simd<T>::two_registers) {
    for (int lane = 0; lane < lane_count; ++lane)
      set_lane(result, lane, get_lane(value, static_cast<int>(get_lane(from, lane))));
  } else {
    result.raw[0] = hn::TableLookupLanes(value.raw[0], hn::IndicesFromVec(tag<T>, from.raw[0]));
  }
  return result;
}

}  // namespace wfrt::inline WFRT_TARGET

template <class T>
struct wfrt::LaneTraits<wfrt::Simd<T>> {
  using Element = T;
  template <class Other>
  using With = Simd<Other>;
};
