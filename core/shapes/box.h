#pragma once

#include "core/shapes/record.h"

namespace wfrt {

// Parts: twice the face's axis, plus one on the high side.
struct BoxShape : ShapeRecord {
  Bounds3d box;

  WFRT_HD bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    const Stretch stretch = stretch_in_box(ray, box);
    if (!first_end(stretch, ray, hit)) return false;
    // The face is the one whose plane gave that t.
    const bool leaving = hit.t != stretch.enter;
    WFRT_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const bool high = (ray.direction[axis] > 0) == leaving;
      if (((high ? box.high : box.low)[axis] - ray.origin[axis]) * (1 / ray.direction[axis]) != hit.t) continue;
      hit.part = 2 * axis + static_cast<int>(high);
      return true;
    }
    hit.part = nearest_face(box, ray.at(hit.t));
    return true;
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    return box.padded(face_tolerance).contains(point);
  }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, Vec3d /*point*/, Index part) {
    return flat_normals(face_normal(part));
  }

  // The faces unfold into a cross, four wide and three high.
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    const Vec3d p = (point - box.low) / max(box.size(), Vec3d::all(1e-300));
    switch (part) {
      case 0: return {p.z / 4, (1 + p.y) / 3};
      case 1: return {(3 - p.z) / 4, (1 + p.y) / 3};
      case 2: return {(1 + p.x) / 4, p.z / 3};
      case 3: return {(1 + p.x) / 4, (3 - p.z) / 3};
      case 4: return {(4 - p.x) / 4, (1 + p.y) / 3};
      default: return {(1 + p.x) / 4, (1 + p.y) / 3};
    }
  }

  WFRT_HD static Vec3d face_normal(Index face) {
    Vec3d normal;
    normal.at(static_cast<int>(face / 2)) = face % 2 == 0 ? -1 : 1;
    return normal;
  }
  WFRT_HD static Index nearest_face(const Bounds3d& box, Vec3d point) {
    const Vec3d to_low = abs(point - box.low), to_high = abs(point - box.high), gap = min(to_low, to_high);
    const int axis = gap.x == smallest(gap) ? 0 : gap.y == smallest(gap) ? 1 : 2;
    return 2 * axis + static_cast<int>(to_high[axis] < to_low[axis]);
  }
};

}  // namespace wfrt
