// The sums of a batch of pixels. What is added is first rounded to a whole number of small units. Doubles add those
// exactly, so the order of the additions cannot change a sum.
#pragma once

#include "core/scene/picture.h"
#include "core/shading/sky_and_fog.h"
#include "wavefront/queues/atomics.h"
#include "wavefront/queues/queue.h"

namespace wfrt::inline WFRT_TARGET {

// Lays a rectangle of pixels out as cells, row by row. Rows are whole blocks long, so a stage's lanes are in one row.
struct PixelGrid {
  Rect rect;

  WFRT_HD Index stride() const { return blocks_for(rect.width) * block_size; }
  WFRT_HD Index cells() const { return stride() * rect.height; }
  WFRT_HD Index cell(int x, int y) const { return (y - rect.y) * stride() + (x - rect.x); }
  WFRT_INLINE UInt cells_at(Int x, Int y) const { return UInt(y - rect.y) * stride() + UInt(x - rect.x); }
  WFRT_HD int x(Index cell) const { return rect.x + static_cast<int>(cell % stride()); }
  WFRT_HD int y(Index cell) const { return rect.y + static_cast<int>(cell / stride()); }
  // The lanes from this cell on that are pixels.
  WFRT_INLINE Mask pixels_from(Index cell) const { return Int(lane_numbers()) < rect.x + rect.width - x(cell); }

  // The same pixels as blocks of 4 x 4, whose camera rays are as coherent as can be.
  WFRT_HD Index blocks_across() const { return (rect.width + 3) / 4; }
  WFRT_HD Index blocks() const { return blocks_across() * ((rect.height + 3) / 4); }
  WFRT_HD Vec2<int> corner_of(Index block) const {
    return {rect.x + static_cast<int>(block % blocks_across()) * 4,
            rect.y + static_cast<int>(block / blocks_across()) * 4};
  }
};

WFRT_HD inline Rect grown(const Rect& rect, int margin) {
  return {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

WFRT_INLINE UInt pixel_seed(Int x, Int y) { return hash_combine(hash_combine(UInt(x), 0), UInt(y)); }

struct Film {
  struct alignas(32) Cell {
    double sums[4];  // red, green, blue and transparency
  };
  Cell* cells = nullptr;

  // Lanes may name the same cell.
  WFRT_INLINE void add(const UInt& cell, const Radiance& radiance, Mask lanes) const {
    alignas(64) float amounts[4 * lane_count];
    store_interleaved(amounts, in_units(radiance.colour.x), in_units(radiance.colour.y), in_units(radiance.colour.z),
                      in_units(radiance.transparency));
    for_each_lane(lanes, [&](int lane) {
      double* sums = cells[get_lane(cell, lane)].sums;
      for (int channel = 0; channel < 4; ++channel) {
        if (lane_count > 1 || amounts[channel] != 0) atomic_add(&sums[channel], amounts[4 * lane + channel]);
      }
    });
  }

  // Of the cells from `first` on.
  WFRT_INLINE Radiance mean(Index first, Float samples) const {
    alignas(64) float sums[4 * lane_count];
    const double* from = reinterpret_cast<const double*>(cells + first);
    for (int i = 0; i < 4; ++i) store_lanes(sums + i * lane_count, Float(load_lanes(from + i * lane_count)));
    Radiance sum;
    load_interleaved(sums, sum.colour.x, sum.colour.y, sum.colour.z, sum.transparency);
    const Float scale = 1 / (units * samples);
    return {sum.colour * scale, sum.transparency * scale};
  }

  WFRT_HD Rgb colour(Index cell) const {
    const double* sums = cells[cell].sums;
    return narrow(Vec3d{sums[0], sums[1], sums[2]}) * (1 / units);
  }

 private:
  static constexpr float units = 0x1p26F;  // in a value of 1

  // Sums stay exact up to a value of 2^27, which is 128 additions at this limit. It also catches NaN, whose pixel turns
  // black.
  WFRT_INLINE static Float in_units(Float value) {
    constexpr float limit = 0x1p46F;
    return trunc(min(max(Float(-limit), value * units), limit));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
