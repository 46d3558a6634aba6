// The driver of a card that shows a display ends any kernel that runs for some seconds. On such a card each stage is
// launched in slices, and the time that one slice took sizes the next.
#pragma once

#include "core/base/scalar.h"

namespace wfrt {

// Far below the drivers' limits of 2 s and more, since the next items may cost much more than the last.
inline constexpr double wanted_slice_seconds = 0.05;

// Every stage starts small again, since its items may cost far more than in the wave before.
inline Index first_slice(Index rays_to_fill) { return rays_to_fill / 32; }

inline Index next_slice(Index items, double seconds, Index rays_to_fill) {
  const double growth = seconds > wanted_slice_seconds / 2 ? wanted_slice_seconds / seconds : 2;
  // Fewer items than this leave multiprocessors idle, and take no less time.
  const double least = rays_to_fill / 128.0;
  return static_cast<Index>(clamp<double>(items * growth, least, rays_to_fill));
}

}  // namespace wfrt
