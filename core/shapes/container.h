#pragma once

#include "core/shapes/record.h"

namespace wfrt {

// What contained_by gives: a box, or the sphere that fills it.
struct Container {
  Bounds3d box{{-1, -1, -1}, {1, 1, 1}};
  bool round = false;

  WFRT_HD double radius() const { return 0.5 * box.size().x; }
  template <class Real>
  WFRT_INLINE BasicInterval<Real> interval(const BasicShapeRay<Real>& ray) const {
    return round ? interval_in_sphere(ray, box.centre(), radius()) : interval_in_box(ray, box);
  }
  template <class Real>
  WFRT_INLINE MaskOf<Real> contains(const Vec3<Real>& p) const {
    return round ? length(p - box.centre()) <= radius() : box.contains(p);
  }
};

}  // namespace wfrt
