// What translucent surfaces and fog leave of the light on a shadow ray.
#pragma once

#include "core/intersect/crossing_list.h"
#include "core/shading/interior_stack.h"

namespace wfrt::inline WFRT_TARGET {

// Follows shadow rays through their crossings in order.
class TransmittanceWalk {
 public:
  // The most interiors that a ray can be in at once, of those that dim it.
  static constexpr Index max_interiors = 32;

  WFRT_INLINE TransmittanceWalk(const SceneView& scene, ShadowNeeds needs, const InteriorStack& start, Mask active)
      : scene_(scene), needs_(needs) {
    if (compiled_with(feature::textured_shadows) && needs.interiors) copy_interiors(start, active);
  }

  // Takes in a traversal's crossings, and moves the rays' t_min past them. Returns the lanes that need another.
  WFRT_HD_NOINLINE Mask pass(const CrossingList& crossings, RayLanes& ray, Mask active);
  // The fog and the atmosphere up to this t.
  WFRT_HD_NOINLINE void pass_fog(const RayLanes& ray, Float t, Mask active);

  Float3 transmittance = white();
  // With ShadowNeeds::photons: the light's MaterialFlag bits, and the lanes that its photons light instead.
  std::uint32_t photon_flags = 0;
  Mask behind_target = false;
  bool overflowed = false;  // a ray was in more than max_interiors

 private:
  WFRT_HD_NOINLINE void copy_interiors(const InteriorStack& start, Mask active);
  WFRT_HD_NOINLINE void pass_media(const RayLanes& ray, Float t, Mask active);
  WFRT_HD_NOINLINE void cross_interior(Index interior, Float t, Mask active, Float3& passed);
  WFRT_HD InteriorStack interiors() { return {entries_, lane_count, depth_}; }
  WFRT_HD bool dims(const Interior& interior) const {
    if (compiled_with(feature::media) && needs_.media && (interior.media.count > 0 || interior.hollow == 0))
      return true;
    return (interior.fade_power > 0 && interior.fade_distance > 0) || (needs_.fog && interior.hollow == 0);
  }

  const SceneView& scene_;
  ShadowNeeds needs_;
  Float last_t_ = 0;
  Index depth_ = 0;
  Index entries_[compiled_with(feature::textured_shadows) ? max_interiors * lane_count : 1];
};

}  // namespace wfrt::inline WFRT_TARGET
