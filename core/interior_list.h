#pragma once

#include "core/scene.h"

namespace wfrt {

// The interiors that a ray is in, the last entered first. When it is full, the one entered earliest is forgotten.
struct InteriorList {
  static constexpr int capacity = 8;
  Index entries[capacity] = {no_index, no_index, no_index, no_index, no_index, no_index, no_index, no_index};

  WFRT_HD bool holds(Index interior) const {
    bool found = false;
    for (const Index entry : entries) found |= entry == interior;
    return found;
  }

  // The list after crossing a surface of the interior.
  WFRT_HD InteriorList crossed(Index interior) const {
    InteriorList next;
    if (holds(interior)) {
      bool passed = false;
      for (int i = 0; i + 1 < capacity; ++i) {
        passed |= entries[i] == interior;
        next.entries[i] = passed ? entries[i + 1] : entries[i];
      }
    } else {
      next.entries[0] = interior;
      for (int i = 1; i < capacity; ++i) next.entries[i] = entries[i - 1];
    }
    return next;
  }

  WFRT_HD float ior(const SceneView& scene, int entry) const {
    return entries[entry] == no_index ? 1 : scene.interiors[entries[entry]].ior;
  }

  // The index of refraction before a surface of the interior, divided by the one behind it.
  WFRT_HD float refraction_ratio(const SceneView& scene, Index interior) const {
    if (!holds(interior)) return ior(scene, 0) / scene.interiors[interior].ior;
    return entries[0] == interior ? ior(scene, 0) / ior(scene, 1) : 1;
  }

  // The relative index for Fresnel reflection, which POV-Ray takes by another rule than for refraction.
  WFRT_HD float fresnel_index(const SceneView& scene, Index interior) const {
    const float own = scene.interiors[interior].ior;
    if (!holds(interior)) return own / ior(scene, 0);
    return entries[1] == no_index ? 1 / own : ior(scene, 0) / own;
  }

  WFRT_HD bool all_hollow(const SceneView& scene) const {
    bool hollow = true;
    for (const Index entry : entries) hollow &= entry == no_index || scene.interiors[entry].hollow != 0;
    return hollow;
  }
};

}  // namespace wfrt
