#pragma once

#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

// Parts: twice the face's axis, plus one on the high side.
struct BoxShape : LaneShape {
  Bounds3d box;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const auto& ray = crossings.ray;
    BasicInterval<decltype(ray.t_min)> inside;
    UInt entry_face = 0, exit_face = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const auto before = inside;
      inside.clip(ray.origin[axis], ray.direction[axis], box.low[axis], box.high[axis]);
      const UInt near_face = select(ray.direction[axis] > 0, UInt(2 * axis), UInt(2 * axis + 1));
      entry_face = select(inside.enter > before.enter, near_face, entry_face);
      exit_face = select(inside.leave < before.leave, near_face ^ 1U, exit_face);
    }
    crossings.offer(inside.enter, entry_face, inside.enter <= inside.leave);
    crossings.offer(inside.leave, exit_face, inside.enter < inside.leave);
  }
  template <class Real>
  WFRT_HD MaskOf<Real> contains(const ShapeUse& /*use*/, const Vec3<Real>& point, Mask /*active*/) const {
    return box.padded(face_tolerance).contains(point);
  }
  WFRT_HD static ShapeNormals normals(const ShapeUse& /*use*/, const Double3& /*point*/, UInt part, Mask /*active*/) {
    return flat_normals(face_normal(part));
  }

  // The faces unfold into a cross, four wide and three high.
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    const Vec3d p = (point - box.low) / max(box.size(), Vec3d::all(1e-300));
    const Vec2d faces[] = {{p.z, 1 + p.y},     {3 - p.z, 1 + p.y}, {1 + p.x, p.z},
                           {1 + p.x, 3 - p.z}, {4 - p.x, 1 + p.y}, {1 + p.x, 1 + p.y}};
    return {faces[part].x / 4, faces[part].y / 3};
  }

  WFRT_INLINE static Double3 face_normal(UInt face) {
    const Float sign = select(has_flag(face, 1), 1.0F, -1.0F);
    const UInt axis = face >> 1;
    return widen(Float3{select(axis == 0U, sign, 0), select(axis == 1U, sign, 0), select(axis == 2U, sign, 0)});
  }
  WFRT_HD static UInt nearest_face(const Bounds3d& box, const Double3& point) {
    const Double3 to_low = abs(point - box.low), to_high = abs(point - box.high);
    const Double least = min_component(min(to_low, to_high));
    UInt face = 0;
    for (int axis = 2; axis >= 0; --axis)
      face = select(to_low[axis] == least, UInt(2 * axis), select(to_high[axis] == least, UInt(2 * axis + 1), face));
    return face;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
