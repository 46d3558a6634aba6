#pragma once

#include <map>

#include "io/model/object.h"

namespace wfrt {

// The boxes that POV-Ray's min_extent and max_extent give, by which scenes place their objects. They are looser than
// extent_of: a round shape's box turns with it, and a clip does not count where there is a box without it.
class StatedBounds {
 public:
  Bounds3d of(const Object& object);

 private:
  Extent extent(const Object& object);
  Extent extent(const SharedCompound& compound);

  std::map<std::weak_ptr<const Compound>, Extent, std::owner_less<>> known_;
};

}  // namespace wfrt
