// Random numbers are hashes of where they are needed, so no order of work can change them. Seeds are plain or UInt.
#pragma once

#include "core/math/fast_math.h"

namespace wfrt {

using Seed = std::uint32_t;

// A new seed for one use of an old one. The mixer is Chris Wellons's lowbias32.
template <class Bits>
WFRT_INLINE Bits hash_combine(Bits seed, std::type_identity_t<Bits> use) {
  Bits x = seed + (use + 1U) * 0x9e3779b9U;
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

// In [0, 1).
template <class Bits>
WFRT_INLINE LanesLike<Bits, float> unit_float(Bits bits) {
  return LanesLike<Bits, float>(LanesLike<Bits, std::int32_t>(bits >> 8)) * 0x1p-24F;
}
template <class Bits>
WFRT_INLINE Vec2<LanesLike<Bits, float>> unit_pair(Bits seed) {
  return {unit_float(seed & 0xffff0000U), unit_float(seed << 16)};
}

// Point i of a sequence that fills the unit square evenly at every length (Roberts's R2), shifted by a seed.
template <class Bits>
WFRT_INLINE Vec2<LanesLike<Bits, float>> r2_sequence(Bits i, std::type_identity_t<Bits> shift) {
  return {unit_float(i * 0xc13fa9a9U + shift), unit_float(i * 0x91e10da5U + (shift << 16))};
}

// Point i of the sequence that does the same from 0 to 1, in steps of the golden ratio.
template <class Bits>
WFRT_INLINE LanesLike<Bits, float> golden_sequence(Bits i, std::type_identity_t<Bits> shift = 0U) {
  return unit_float(i * 0x9e3779b9U + shift);
}

// Two more dimensions to go with R2, from the square roots of 2 and 3.
template <class Bits>
WFRT_INLINE Vec2<LanesLike<Bits, float>> kronecker_sequence(Bits i, std::type_identity_t<Bits> shift) {
  return {unit_float(i * 0x6a09e667U + shift), unit_float(i * 0xbb67ae85U + (shift << 16))};
}

// Maps the unit square to the unit disc, keeping areas in proportion. x gives the radius and y the angle.
template <class T>
WFRT_INLINE Vec2<T> sample_disc(Vec2<T> p) {
  return Vec2<T>{cos_turns(p.y), sin_turns(p.y)} * sqrt(p.x);
}

// Maps the unit square to directions about a unit normal, with a density that follows the cosine.
template <class T>
WFRT_INLINE Vec3<T> sample_cosine_hemisphere(const Vec3<T>& normal, Vec2<T> p) {
  Vec3<T> tangent, bitangent;
  orthonormal_basis(normal, tangent, bitangent);
  const Vec2<T> disc = sample_disc(p);
  return normalize(tangent * disc.x + bitangent * disc.y + normal * sqrt(1 - p.x));
}

}  // namespace wfrt
