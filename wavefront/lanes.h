// How a grouped stage reaches its items. Such a stage is written over a set of lanes: a GPU thread has the one below,
// and the CPU has those of a block. What the lanes of a group share, such as a finish, is looked at once and may be
// branched on; what differs between them is worked on as SIMD.
#pragma once

#include "wavefront/queue.h"

namespace wfrt {

struct SceneView;

struct OneLane {
  // A value for each lane, like a queue of one block. It must be stored before it is used.
  template <class T>
  struct Values {
    T value{};

    WFRT_HD T operator[](Slot /*slot*/) const { return value; }
    WFRT_HD void store(Slot /*slot*/, const T& fresh) { value = fresh; }
  };

  Slot slot;
  bool present = true;

  WFRT_HD explicit operator bool() const { return present; }
  WFRT_HD OneLane without(const OneLane& others) const { return {slot, present && !others.present}; }

  // The test has no branches, and is safe for any slot of the block.
  template <class Test>
  WFRT_HD OneLane where(const Test& test) const {
    return {slot, present && test(slot)};
  }

  // The body has no branches either, and follows no index that a lane holds. Stores through the slot that it is given
  // reach only these lanes; through Slot(slot) they may reach the whole block, which is cheaper.
  template <class Body>
  WFRT_HD void together(const Body& body) const {
    if (present) body(slot);
  }

  // For any other body.
  template <class Body>
  WFRT_HD void in_turn(const Body& body) const {
    if (present) body(slot);
  }

  // Calls body(key, lanes) for each set of lanes with the same key_of(slot).
  template <class Key, class Body>
  WFRT_HD void by(const Key& key_of, const Body& body) const {
    if (present) body(key_of(slot), *this);
  }

  // Stores look_up(key_of(slot)) for each lane.
  template <class Target, class Key, class LookUp>
  WFRT_HD void fetch(Target& target, const Key& key_of, const LookUp& look_up) const {
    if (present) target.store(slot, look_up(key_of(slot)));
  }
};

template <class T, class Lanes>
using Each = typename Lanes::template Values<T>;

template <class Stage>
concept Grouped = requires(const Stage& stage, const SceneView& scene, OneLane lane) {
  stage.over(scene, lane);
};

// Runs a stage of either sort for one item.
template <class Stage>
WFRT_HD void run_item(const SceneView& scene, const Stage& stage, Index item) {
  if constexpr (Grouped<Stage>)
    stage.over(scene, OneLane{item});
  else
    stage(scene, item);
}

}  // namespace wfrt
