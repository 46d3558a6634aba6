#pragma once

#include "core/shapes/record.h"

namespace wfrt {

struct PlaneShape : ShapeRecord {
  Vec3d normal;
  double distance;

  WFRT_HD bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    nearest.offer((distance - dot(normal, ray.origin)) / dot(normal, ray.direction));
    return nearest.found();
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    return dot(normal, point) - distance < face_tolerance;
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d /*point*/, Index /*part*/) const {
    return flat_normals(normal);
  }
};

}  // namespace wfrt
