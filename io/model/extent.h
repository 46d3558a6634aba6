#pragma once

#include "core/math/transform.h"

namespace wfrt {

enum class Combination : std::uint8_t { union_, merge, intersection };  // a difference inverts its later parts

// Boxes that hold a solid's surface, the points inside it and the points outside it. Sides may be infinite.
struct Extent {
  Bounds3d surface;
  Bounds3d inside;
  Bounds3d outside = Bounds3d::everything();

  // The extent of a combination with no parts yet.
  static Extent of_none(Combination how) { return how == Combination::intersection ? Extent{}.inverted() : Extent{}; }

  Extent inverted() const { return {surface, outside, inside}; }
  Extent placed(const Affine3d& map) const {
    return {transformed(surface, map), transformed(inside, map), transformed(outside, map)};
  }

  void combine(Combination how, const Extent& part) {
    if (how == Combination::intersection) {
      surface = common(surface, part.inside);
      surface.add(common(part.surface, inside));
      inside = common(inside, part.inside);
      outside.add(part.outside);
    } else {
      surface.add(part.surface);
      inside.add(part.inside);
      outside = common(outside, part.outside);
    }
  }

  // Unlike Bounds::overlap, an empty result adds nothing to another box.
  static Bounds3d common(const Bounds3d& a, const Bounds3d& b) {
    const Bounds3d both = a.overlap(b);
    return both.empty() ? Bounds3d{} : both;
  }
};

// Beyond this, single precision boxes are of no use to an accelerator.
inline bool is_bounded(const Bounds3d& box) {
  constexpr double reach = 1e9;
  return box.empty() || max_component(max(abs(box.low), abs(box.high))) < reach;
}

}  // namespace wfrt
