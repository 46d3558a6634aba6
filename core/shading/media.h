// The media that rays are in, and their coefficients at a point.
#pragma once

#include "core/shading/interior_stack.h"
#include "core/shading/sky_and_fog.h"

namespace wfrt::inline WFRT_TARGET {

struct MediumCoefficients {
  Float3 emission, scattering, extinction;
};

// The media of some interiors, which is the same for all lanes that use it.
class MediumSet {
 public:
  // Of `count` interiors that lie `stride` apart, the last entered first.
  WFRT_HD_NOINLINE MediumSet(const SceneView& scene, const Index* interiors, Index stride, Index count);
  WFRT_INLINE static MediumSet atmosphere(const SceneView& scene) { return {scene, &scene.settings.atmosphere, 0, 1}; }

  WFRT_HD bool empty() const { return count_ == 0; }
  WFRT_HD_NOINLINE MediumCoefficients at(const Float3& position, Mask active) const;
  // The mean of the media's phase functions. The cosine is 1 for a ray that looks at the light.
  WFRT_HD_NOINLINE Float phase(Float cosine) const;
  // What the media leave of a shadow ray's light between two values of t.
  WFRT_HD_NOINLINE Float3 transmittance(const RayLanes& ray, Float from, Float to, Mask active) const;

  MediumSampling sampling;   // of the medium with the most intervals
  MediumCoefficients plain;  // the sums over the media that have no density
  bool homogeneous = true, emits = false, scatters = false, collects_photons = false;

 private:
  template <class Visit>
  WFRT_INLINE void for_each(Visit&& visit) const {
    for (Index n = interior_count_; n-- > 0;) {
      const Range media = scene_.interiors[interiors_[std::size_t{n} * stride_]].media;
      for (Index i = media.first; i < media.end(); ++i) visit(scene_.media[i]);
    }
  }

  const SceneView& scene_;
  const Index* interiors_;
  Index stride_, interior_count_, count_ = 0;
};

// Takes from `active` a set of lanes that are in the same interiors, and returns their media.
WFRT_INLINE MediumSet take_media(const SceneView& scene, const InteriorStack& stack, Mask& active, Mask& same) {
  const Index* own = stack.first_row + first_lane(active);
  Index count = 0;
  same = active;
  for (; count < stack.capacity; ++count) {
    const Index interior = own[std::size_t{count} * stack.stride];
    same &= stack[count] == interior;
    if (interior == no_index) break;
  }
  active &= !same;
  return {scene, own, stack.stride, count};
}

}  // namespace wfrt::inline WFRT_TARGET
