#pragma once

#include <memory>
#include <string>

#include "core/intersect/crossing_list.h"

namespace wfrt::inline WFRT_TARGET {

// Embree's hierarchies over a scene. wavefront/queues/stage.h describes its two queries.
class EmbreeScene {
 public:
  // `view` must outlive this. The more rays are expected, the more care goes into the hierarchies.
  EmbreeScene(const SceneView& view, double expected_rays, const std::string& max_isa = "");
  ~EmbreeScene();

  // `view` has the same geometry, and the settings of this picture.
  HitLanes nearest(const SceneView& view, const RayLanes& ray, Mask active) const;
  Mask occluded(const SceneView& view, const RayLanes& ray, Mask active, CrossingList* crossings) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace wfrt::inline WFRT_TARGET
