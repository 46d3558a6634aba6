#pragma once

#include "core/math/vector.h"

namespace wfrt {

// The most that are shot, and the most that are stored.
inline constexpr int max_photons = 50'000'000;

struct PhotonSettings {
  bool enabled = false;
  float spacing = 0;  // at a target; 0 if `count` decides it
  int count = 20'000;
  float jitter = 0.4F;
  int gathered = 100;                           // about how many a point is lit by
  float surface_radius = 0, medium_radius = 0;  // how far one may reach; 0 to follow their density
  int medium_steps = 0;                         // the most that one leaves on a segment in a medium
  float medium_spacing = 1;                     // scales the distance between those
  int max_trace_level = 0;                      // 0 for the scene's
  float adc_bailout = -1;                       // negative for the scene's
};

// The sphere about an object at which lights shoot photons.
struct PhotonTarget {
  Vec3f centre;
  float radius;
  float spacing;        // scales PhotonSettings::spacing
  std::uint32_t flags;  // of its material
};

}  // namespace wfrt
