#pragma once

#include <deque>

#include "io/flatten/material_builder.h"

namespace wfrt {

// What an object takes from its parent.
struct Spot {
  Affine3d place;  // from the parent's space to the group's
  Look look;
  std::uint32_t may_hide = ~0U;                // RayKind bits
  Bounds3d promised = Bounds3d::everything();  // by the ancestors' bounded_by and loose boxes

  // That of the object's own body or parts. Without `materials` the look is left alone.
  Spot enter(const Object& object, MaterialBuilder* materials) const {
    Spot inner{object.transform.then(place),
               materials != nullptr ? materials->descend(look, object, place, may_hide) : look, may_hide, promised};
    if (object.trim && object.trim->bound) {
      inner.promised = promised.overlap(transformed(extent_of(*object.trim->bound).inside, place));
    }
    return inner;
  }

  // A promise is trusted only where nothing better is known: many are too tight.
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
