// The sums of a batch of pixels. They are in fixed point, so the order of the additions cannot change them.
#pragma once

#include "core/picture.h"
#include "core/random.h"
#include "wavefront/queue.h"

namespace wfrt {

// Lays a rectangle of pixels out in blocks of 4 x 4, so that a block of camera rays is as coherent as can be.
struct PixelGrid {
  Rect rect;

  WFRT_HD int blocks_across() const { return (rect.width + 3) / 4; }
  WFRT_HD Index blocks() const { return static_cast<Index>(blocks_across() * ((rect.height + 3) / 4)); }
  WFRT_HD Index cells() const { return blocks() * block_lanes; }
  WFRT_HD int x(Slot cell) const {
    return rect.x + static_cast<int>(cell.block) % blocks_across() * 4 + static_cast<int>(cell.lane % 4);
  }
  WFRT_HD int y(Slot cell) const {
    return rect.y + static_cast<int>(cell.block) / blocks_across() * 4 + static_cast<int>(cell.lane / 4);
  }
  WFRT_HD Slot cell(int x, int y) const {
    const auto column = static_cast<Index>(x - rect.x), row = static_cast<Index>(y - rect.y);
    return {row / 4 * static_cast<Index>(blocks_across()) + column / 4, row % 4 * 4 + column % 4};
  }
};

WFRT_HD inline bool contains(const Rect& rect, int x, int y) {
  return (x >= rect.x) & (x < rect.x + rect.width) & (y >= rect.y) & (y < rect.y + rect.height);
}

WFRT_HD inline Rect grown(const Rect& rect, int margin) {
  return {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

WFRT_HD inline Seed pixel_seed(int x, int y) {
  return derive(derive(static_cast<Seed>(x), 0), static_cast<std::uint32_t>(y));
}

struct Exposure {
  Rgb colour;
  float transparency = 0;
};

struct Film {
  struct alignas(32) Cell {
    std::int64_t red, green, blue, transparency;
  };
  Cell* cells = nullptr;

  WFRT_HD void add(Index cell, Rgb colour) const {
    add_shared(&cells[cell].red, to_fixed(colour.x));
    add_shared(&cells[cell].green, to_fixed(colour.y));
    add_shared(&cells[cell].blue, to_fixed(colour.z));
  }
  WFRT_HD void add_transparency(Index cell, float amount) const {
    add_shared(&cells[cell].transparency, to_fixed(amount));
  }

  WFRT_HD Exposure mean(Index index, float samples) const {
    const Cell& cell = cells[index];
    const float scale = 1 / (unit * samples);
    return {Rgb{static_cast<float>(cell.red), static_cast<float>(cell.green), static_cast<float>(cell.blue)} * scale,
            static_cast<float>(cell.transparency) * scale};
  }

 private:
  static constexpr float unit = 0x1p26F;

  // The limit leaves room for 2^17 additions at full brightness. It also catches NaN, whose pixel turns black.
  static WFRT_HD std::int64_t to_fixed(float value) {
    constexpr float limit = 0x1p46F;
    const float scaled = value * unit, floored = scaled > -limit ? scaled : -limit;
    return static_cast<std::int64_t>(floored < limit ? floored : limit);
  }
};

}  // namespace wfrt
