#pragma once

#include "core/scene/texture_records.h"

namespace wfrt {

// Fogs, rainbows and skies are in the file's coordinates, not in scene space.
struct Fog {
  Rgbft colour;
  float distance = 1;
  bool ground = false;
  Vec3f up{0, 1, 0};  // of unit length
  float offset = 0;
  float altitude = 1;
  Vec3f turbulence_scale;  // zero for none
  float turbulence_depth = 0.5F;
  Turbulence turbulence;
};

struct Rainbow {
  Vec3f direction, up, right;                    // an orthonormal frame
  float angle = 0, width = 0;                    // radians: the arc's middle and its whole width
  float arc_angle = pi_f, falloff_angle = pi_f;  // radians from `up`, to either side
  float distance = 1;
  float jitter = 0;
  Index pigment = no_index;  // gives the colour map's entry v at the point (v, 0, 0)
};

struct Sky {
  Rgbft background{.transmit = 1};
  Rgb emission = white();
  Affine3d to_pigments;
};

}  // namespace wfrt
