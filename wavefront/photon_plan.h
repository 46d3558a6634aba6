// Which lights shoot how many photons at which targets, worked out once before the first ray.
#pragma once

#include <vector>

#include "core/scene/scene.h"
#include "wavefront/light_plan.h"

namespace wfrt {

// The photons that one light shoots at one target.
struct PhotonShot {
  Index light, target;
  Range photons;    // among those of all shots; whole blocks of rays
  Range interiors;  // that hold the light
  float spacing;    // at the target
};

struct PhotonPlan {
  std::vector<PhotonShot> shots;
  std::vector<Index> interiors;

  Index count() const { return shots.empty() ? 0 : shots.back().photons.end(); }
};

// Throws RenderLimitError for more than max_photons.
PhotonPlan plan_photons(const SceneView& scene, const std::vector<PlannedLight>& lights);

}  // namespace wfrt
