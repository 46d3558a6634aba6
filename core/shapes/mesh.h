// A mesh within CSG. Its triangles are in the geometry's tables, in no group, and a hit's part is its index there.
#pragma once

#include "core/shapes/part_tree.h"
#include "core/shapes/single_ray_shape.h"

namespace wfrt {

struct MeshShape : SingleRayShape {
  RecordArray<PartNode> tree;  // over its triangles, counted from the first
  Index first_triangle = 0;
  Vec3d inside_direction;  // zero if it has no inside

  WFRT_HD_NOINLINE bool hit(const ShapeUse& use, const ShapeRay& ray, ShapeHit& hit) const;
  WFRT_HD_NOINLINE bool contains(const ShapeUse& use, Vec3d point) const;
  WFRT_HD_NOINLINE PlainNormals normals(const ShapeUse& use, Vec3d point, Index part) const;
};

}  // namespace wfrt
