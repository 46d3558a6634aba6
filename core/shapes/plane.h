#pragma once

#include "core/shapes/record.h"

namespace wfrt::inline WFRT_TARGET {

struct PlaneShape : LaneShape {
  Vec3d normal;
  double distance;

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    crossings.offer((distance - dot(normal, crossings.ray.origin)) / dot(normal, crossings.ray.direction), 0, true);
  }
  template <class Real>
  WFRT_HD MaskOf<Real> contains(const ShapeUse& /*use*/, const Vec3<Real>& point, Mask /*active*/) const {
    return dot(normal, point) - distance < face_tolerance;
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& /*point*/, UInt /*part*/,
                               Mask /*active*/) const {
    return flat_normals<Double>(normal);
  }
};

}  // namespace wfrt::inline WFRT_TARGET
