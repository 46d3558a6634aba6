#pragma once

#include "core/shapes/box.h"

namespace wfrt {

// What contained_by gives: a box, or the sphere that fills it.
struct Container {
  Bounds3d box{{-1, -1, -1}, {1, 1, 1}};
  bool round = false;

  WFRT_HD double radius() const { return 0.5 * box.size().x; }
  WFRT_HD Stretch stretch(const ShapeRay& ray) const {
    return round ? stretch_in_ball(ray, box.centre(), radius()) : stretch_in_box(ray, box);
  }
  WFRT_HD bool contains(Vec3d p) const { return round ? length(p - box.centre()) <= radius() : box.contains(p); }
  WFRT_HD Vec3d normal(Vec3d p) const {
    return round ? p - box.centre() : BoxShape::face_normal(BoxShape::nearest_face(box, p));
  }
};

}  // namespace wfrt
