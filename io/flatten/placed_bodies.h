#pragma once

#include <vector>

#include "io/flatten/record_index.h"
#include "io/model/object.h"

namespace wfrt {

inline constexpr std::uint32_t all_ray_kinds = direct_ray | reflected_ray | shadow_ray | gathering_ray;

// Finds meshes and compounds that coincide with earlier ones as a whole. Instances keep no order among their hits, so
// for the first to show, the later ones must be hidden.
class PlacedBodies {
 public:
  // Notes the object's body at `to_world`, and returns the kinds of ray that will not see it: those in `hidden_from`,
  // and those that see an earlier one there. The object must outlive this.
  std::uint32_t add(const Object& object, const Affine3d& to_world, std::uint32_t hidden_from);

 private:
  struct Placed {
    const Object* object;
    Affine3d to_world;
    std::uint32_t hidden_from;  // of it and all its twins
  };

  std::vector<Placed> placed_;
  RecordIndex index_;
};

}  // namespace wfrt
