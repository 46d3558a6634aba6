#pragma once

#include "core/math/vector.h"

namespace wfrt {

using Rgb = Vec3f;

WFRT_HD constexpr Rgb white() { return Rgb::all(1); }

// With POV-Ray's weights.
template <class T = float>
WFRT_INLINE constexpr T luminance(const Vec3<T>& c) {
  return 0.297F * c.x + 0.589F * c.y + 0.114F * c.z;
}

// The linear value of an sRGB level.
template <Plain T>
WFRT_HD T srgb_to_linear(T level) {
  return level <= T(0.04045) ? level / T(12.92) : pow((level + T(0.055)) / T(1.055), T(2.4));
}

// A pigment's value. Filtered light takes on the colour; transmitted light does not.
template <class T>
struct BasicRgbft {
  Vec3<T> colour;
  T filter = 0;
  T transmit = 0;

  WFRT_INLINE Vec3<T> transmittance() const { return colour * filter + Vec3<T>::all(transmit); }
  template <LanesFrom<T> To>
  WFRT_INLINE operator BasicRgbft<To>() const {
    return {colour, filter, transmit};
  }

  WFRT_INLINE friend BasicRgbft operator+(const BasicRgbft& a, const BasicRgbft& b) {
    return {a.colour + b.colour, a.filter + b.filter, a.transmit + b.transmit};
  }
  WFRT_INLINE friend BasicRgbft operator-(const BasicRgbft& a, const BasicRgbft& b) {
    return {a.colour - b.colour, a.filter - b.filter, a.transmit - b.transmit};
  }
  WFRT_INLINE friend BasicRgbft operator*(const BasicRgbft& a, T s) {
    return {a.colour * s, a.filter * s, a.transmit * s};
  }
  WFRT_INLINE friend MaskOf<T> operator==(const BasicRgbft& a, const BasicRgbft& b) {
    return a.colour == b.colour && a.filter == b.filter && a.transmit == b.transmit;
  }
};

using Rgbft = BasicRgbft<float>;

inline namespace WFRT_TARGET {
using RgbftLanes = BasicRgbft<Float>;
}

template <class T>
WFRT_INLINE void set_lane(BasicRgbft<T>& target, int lane, const Rgbft& value) {
  set_lane(target.colour, lane, value.colour);
  set_lane(target.filter, lane, value.filter);
  set_lane(target.transmit, lane, value.transmit);
}

}  // namespace wfrt
