// The pavement pattern: one polyform that paves the x-z plane. Its walls lie on a lattice of unit squares or triangles.
#pragma once

#include "core/scene/texture_records.h"

namespace wfrt {

struct PavementParameters {
  int sides = 3, tiles = 1, variant = 1;
  int exterior = 0, interior = 0, form = 0;  // the look of corners: 0 pointed, 1 cut, 2 round
  // The lattice points of one period, row by row. The next period up begins `shift` points to the right.
  int width = 0, height = 0, shift = 0;
  // For each point, bits for the walls from it along the first axis and the second, and for the one between their ends.
  std::array<std::uint8_t, 32> walls{};
};

// How many polyforms there are of so many tiles; 0 if they are too many.
int pavement_variants(int sides, int tiles);
// Sets the period and its walls. The variant must exist.
void lay_pavement(PavementParameters& pavement);

}  // namespace wfrt
