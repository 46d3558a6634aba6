#pragma once

#include <deque>

#include "io/flatten/material_builder.h"

namespace wfrt {

// The transform, material and bounds that an object inherits from its parent.
struct GraphicsState {
  Affine3d to_world;  // from the parent's space to the group's
  InheritedMaterial inherited;
  std::uint32_t may_hide = ~0U;                // RayKind bits
  Bounds3d promised = Bounds3d::everything();  // by the ancestors' bounded_by and loose boxes

  // The state for the object's own body or parts. Without `materials`, `inherited` is left alone.
  GraphicsState enter(const Object& object, MaterialBuilder* materials) const {
    GraphicsState inner{object.transform.then(to_world),
                        materials != nullptr ? materials->descend(inherited, object, to_world, may_hide) : inherited,
                        may_hide, promised};
    if (object.clip_and_bound && object.clip_and_bound->bound) {
      inner.promised = promised.overlap(transformed(extent_of(*object.clip_and_bound->bound).inside, to_world));
    }
    return inner;
  }

  // bounded_by limits only unbounded shapes, since authors often make it too tight.
  Bounds3d limited(const Bounds3d& surface) const {
    return is_bounded(surface) ? surface : Extent::common(surface, promised);
  }
};

// Visits objects depth first without recursion, since a loop can nest them to any depth.
template <class State>
class ObjectWalk {
 public:
  // The objects are visited before those that wait already.
  void push(const Object& object, const State& state) { levels_.push_back({&object, &object + 1, state}); }
  void push(const std::vector<Object>& objects, const State& state) {
    levels_.push_back({objects.data(), objects.data() + objects.size(), state});
  }

  // Calls visit(object, state), which may push more.
  template <class Visit>
  void run(Visit&& visit) {
    while (!levels_.empty()) {
      Level& level = levels_.back();
      if (level.next == level.end) {
        levels_.pop_back();
      } else {
        visit(*level.next++, level.state);
      }
    }
  }

 private:
  struct Level {
    const Object *next, *end;
    State state;
  };
  std::deque<Level> levels_;
};

}  // namespace wfrt
