// The tables of POV-Ray's noise, which wfrt reproduces so that pictures match. The recipes here give the values that
// the povray program prints.
#pragma once

#include "core/math/periodic.h"
#include "core/scene/scene.h"

namespace wfrt {

// Adds the tables to a scene that lacks them. Only scenes with noise have them.
void add_noise_tables(Scene& scene);

// The 15-bit random numbers from which POV-Ray makes its tables.
struct DrawSequence {
  std::uint32_t state;

  WFRT_HD Index next() {
    state = 1812433253U * state + 12345U;
    return (state >> 16) & 0x7FFF;
  }
};

// Hashes one more coordinate of a lattice point.
WFRT_HD inline Index hash_step(const NoiseTables& noise, Index hash, Index coordinate) {
  return noise.hash[(hash ^ coordinate) % NoiseTables::period];
}
WFRT_HD inline Index cell_hash(const NoiseTables& noise, Index3 cell) {
  return hash_step(noise, hash_step(noise, hash_step(noise, 0, cell.x), cell.y), cell.z);
}
// The random point of the unit cube that belongs to a hash.
WFRT_HD inline Vec3f cell_site(const NoiseTables& noise, Index hash) {
  return {noise.uniform[hash], noise.uniform[hash + 1], noise.uniform[hash + 2]};
}

// The lattice point with these whole coordinates.
template <class Real>
WFRT_INLINE auto lattice_point(const Vec3<Real>& whole) {
  return Vec3<LanesLike<Real, Index>>{wrap_to_uint(whole.x), wrap_to_uint(whole.y), wrap_to_uint(whole.z)};
}

inline namespace WFRT_TARGET {

// Calls body(cell, lanes) for each set of active lanes that are in one cell.
template <class Body>
WFRT_INLINE void for_each_cell(const UInt3& cells, Mask active, Body&& body) {
  while (any(active)) {
    const Index3 cell = get_lane(cells, first_lane(active));
    const Mask same = active && cells == UInt3(cell);
    body(cell, same);
    active &= !same;
  }
}

}  // namespace WFRT_TARGET
}  // namespace wfrt
