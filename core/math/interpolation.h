// Interpolation along one axis of a grid.
#pragma once

#include "core/math/periodic.h"

namespace wfrt {

// The weights of `count` neighbouring samples, from `first` on.
struct FilterTaps {
  int first;
  int count;
  float weights[4];
};

// Sample i lies at position i. Positions are within the grid, or next to it.
WFRT_HD inline FilterTaps linear_taps(double position) {
  const double below = std::floor(position);
  const auto t = static_cast<float>(position - below);
  return {static_cast<int>(below), 2, {1 - t, t}};
}

// Catmull-Rom.
WFRT_HD inline FilterTaps cubic_taps(double position) {
  const FilterTaps linear = linear_taps(position);
  const float s = linear.weights[0], t = linear.weights[1];
  return {linear.first - 1,
          4,
          {-0.5F * t * s * s, s * (1 + t * (1 - 1.5F * t)), t * (1 + s * (1 - 1.5F * s)), -0.5F * s * t * t}};
}

WFRT_HD inline int wrap_index(int index, int size) {
  return index >= 0 && index < size ? index : (index % size + size) % size;
}

}  // namespace wfrt
