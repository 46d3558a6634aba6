// A stage is a trivially copyable functor with a `name` and a `kind`, whose members are the queues that it uses. It has
// no recursion and allocates nothing. The backend owns the loop over its items. Its operator() takes
//
//   (scene, [tracer,] slot, active)   for lane_count items from `slot` on, or
//   (scene, [tracer,] item)           for one item.
//
// A stage with a member `item_count` has at most as many items as that counter on the device says.
//
// The backend supplies the tracer:
//   HitLanes nearest(scene, ray, active)
//   Mask occluded(scene, ray, active, crossings)   the lanes that an opaque surface blocks. For the others, `crossings`
//                                                  gets the translucent surfaces. It may be null if there are none.
#pragma once

#include "wavefront/queues/work_items.h"
#include "wavefront/stats.h"

namespace wfrt::inline WFRT_TARGET {

template <class Stage>
WFRT_HD Index items_of_stage(const Stage& stage, Index most) {
  if constexpr (requires { stage.item_count; })
    return min(most, *stage.item_count);
  else
    return most;
}

// Runs a stage of any sort from this item on, and returns how many items that was.
template <class Stage, class Tracer>
WFRT_INLINE Index run_stage(const SceneView& scene, const Tracer& tracer, const Stage& stage, Index item, Index count) {
  const Mask active = lane_count == 1 ? Mask(true) : first_lanes(count - item);
  if constexpr (requires { stage(scene, tracer, item, active); }) {
    stage(scene, tracer, item, active);
    return lane_count;
  } else if constexpr (requires { stage(scene, tracer, item); }) {
    stage(scene, tracer, item);
    return 1;
  } else if constexpr (requires { stage(scene, item, active); }) {
    stage(scene, item, active);
    return lane_count;
  } else {
    stage(scene, item);
    return 1;
  }
}

}  // namespace wfrt::inline WFRT_TARGET
