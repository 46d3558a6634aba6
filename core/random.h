// Random numbers are hashes of where they are needed, so no order of work can change them.
#pragma once

#include "core/fast_math.h"

namespace wfrt {

using Seed = std::uint32_t;

// A new seed for one use of an old one. The mixer is Chris Wellons's lowbias32.
WFRT_HD inline Seed derive(Seed seed, std::uint32_t use) {
  Seed x = seed + (use + 1) * 0x9e3779b9U;
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

// In [0, 1).
WFRT_HD inline float unit_float(std::uint32_t bits) {
  return static_cast<float>(static_cast<std::int32_t>(bits >> 8)) * 0x1p-24F;
}
WFRT_HD inline Vec2f unit_pair(Seed seed) { return {unit_float(seed & 0xffff0000U), unit_float(seed << 16)}; }

// Point i of a sequence that fills the unit square evenly at every length (Roberts's R2), shifted by a seed.
WFRT_HD inline Vec2f even_point(std::uint32_t i, Seed shift) {
  return {unit_float(i * 0xc13fa9a9U + shift), unit_float(i * 0x91e10da5U + (shift << 16))};
}

// Maps the unit square to the unit disc, keeping areas in proportion.
WFRT_HD inline Vec2f disc_point(Vec2f p) {
  return Vec2f{fast_cos_turns(p.y), fast_cos_turns(p.y - 0.25F)} * std::sqrt(p.x);
}

// Maps the unit square to directions about a unit normal, with a density that follows the cosine.
WFRT_HD inline Vec3f cosine_direction(Vec3f normal, Vec2f p) {
  Vec3f across, along;
  complete_frame(normal, across, along);
  const Vec2f disc = disc_point(p);
  return normalize(across * disc.x + along * disc.y + normal * std::sqrt(1 - p.x));
}

}  // namespace wfrt
