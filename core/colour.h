#pragma once

#include "core/vector.h"

namespace wfrt {

using Rgb = Vec3f;

WFRT_HD constexpr Rgb white() { return Rgb::all(1); }
WFRT_HD constexpr float grey(Rgb c) { return 0.297F * c.x + 0.589F * c.y + 0.114F * c.z; }

// A pigment's value. Filtered light takes on the colour; transmitted light does not.
struct Rgbft {
  Rgb colour;
  float filter = 0;
  float transmit = 0;

  WFRT_HD Rgb passed() const { return colour * filter + Rgb::all(transmit); }
  friend WFRT_HD Rgbft operator+(const Rgbft& a, const Rgbft& b) {
    return {a.colour + b.colour, a.filter + b.filter, a.transmit + b.transmit};
  }
  friend WFRT_HD Rgbft operator-(const Rgbft& a, const Rgbft& b) {
    return {a.colour - b.colour, a.filter - b.filter, a.transmit - b.transmit};
  }
  friend WFRT_HD Rgbft operator*(const Rgbft& a, float s) { return {a.colour * s, a.filter * s, a.transmit * s}; }
  bool operator==(const Rgbft&) const = default;
};

}  // namespace wfrt
