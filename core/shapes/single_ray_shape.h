// Shapes whose search differs so much from ray to ray that lanes gain little. They are written for one ray.
#pragma once

#include "core/shapes/record.h"

namespace wfrt {

struct ShapeHit {
  double t = 0;
  Index part = 0;  // the kind's own: a segment, a cell, a mesh's triangle
};

using PlainNormals = BasicShapeNormals<double>;

// Such a shape's record derives from this, hides what it does otherwise, and adds
//   bool hit(const ShapeUse&, const ShapeRay&, ShapeHit&) const;  the nearest with t_min < t < t_max
//   PlainNormals normals(const ShapeUse&, Vec3d point, Index part) const;
// A search from t_min = t must not find the same crossing again.
struct SingleRayShape {
  WFRT_HD static bool contains(const ShapeUse& /*use*/, Vec3d /*point*/) { return false; }
  WFRT_HD static Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) { return {point.x, point.y}; }
};

// Keeps the nearest of the crossings that it is offered.
class NearestCrossing {
 public:
  WFRT_HD NearestCrossing(const ShapeRay& whole, ShapeHit& hit) : ray(whole), hit_(hit) {}

  WFRT_HD bool wants(double t) const { return t > ray.t_min && t < ray.t_max; }
  WFRT_HD void offer(double t, Index part = 0) {
    if (!wants(t)) return;
    ray.t_max = t;
    hit_ = {t, part};
    found_ = true;
  }
  WFRT_HD bool found() const { return found_; }

  ShapeRay ray;  // ends at the nearest crossing so far

 private:
  ShapeHit& hit_;
  bool found_ = false;
};

struct TextureShare {
  Index texture;  // no_index stands for the object's own
  float share;
};

// Some of the textures that a blob blends at a point: those with the lowest indices, in ascending order.
struct TextureShares {
  static constexpr int capacity = 8;
  TextureShare items[capacity];
  int count = 0;

  WFRT_HD void add(TextureShare item) {
    for (int i = 0; i < count; ++i) {
      if (items[i].texture != item.texture) continue;
      items[i].share += item.share;
      return;
    }
    if (count == capacity && item.texture > items[capacity - 1].texture) return;
    count = min(count + 1, capacity);
    int at = count - 1;
    for (; at > 0 && items[at - 1].texture > item.texture; --at) items[at] = items[at - 1];
    items[at] = item;
  }
};

// These serve all single-ray shapes, and are compiled once, not for each target.
WFRT_HD_NOINLINE bool single_ray_hit(const SceneView& scene, const Shape& shape, const ShapeRay& ray, ShapeHit& hit);
WFRT_HD_NOINLINE bool single_ray_contains(const SceneView& scene, const Shape& shape, const Vec3d& point);
WFRT_HD_NOINLINE PlainNormals single_ray_normals(const SceneView& scene, const Shape& shape, const Vec3d& point,
                                                 Index part);
// For any shape. Without a uv mapping of its own this is the point's x and y, which POV-Ray takes in the file's space.
WFRT_HD_NOINLINE Vec2d shape_uv(const SceneView& scene, const Shape& shape, const Vec3d& point, Index part);
// As BlobShape::textures.
WFRT_HD_NOINLINE TextureShares blob_textures(const SceneView& scene, const Shape& shape, const Vec3d& point,
                                             Index first);

}  // namespace wfrt
