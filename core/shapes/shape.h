// The one interface of all shapes. Points, rays and normals are in the shape's own space.
#pragma once

#include "core/bounds.h"
#include "core/ray.h"
#include "core/tables.h"

namespace wfrt {

struct SceneView;

enum class ShapeKind : std::uint16_t { sphere, plane, box, cone, mesh };

struct Shape {
  ShapeKind kind = ShapeKind::sphere;
  std::uint16_t flags = 0;  // the kind's own
  Index data = 0;           // where the kind keeps its parameters in the shape tables
};

template <template <class> class Array>
struct ShapeTables {
  Array<double> numbers;

  static auto arrays(auto& t) { return std::tie(t.numbers); }
};

struct ShapeHit {
  double t = 0;
  std::uint32_t part = 0;  // the kind's own: a face, a segment, a mesh's triangle
};

// Outward normals of any length. They differ where shading is smoothed.
struct ShapeNormals {
  Vec3d shading;
  Vec3d face;
  double uncertainty = 0;  // how far the hit may be from the true surface, for shapes that are found by marching
};

struct TextureShare {
  Index texture;  // no_index stands for the object's own
  float share;
};
inline constexpr int max_texture_shares = 8;

// The nearest hit with t_min < t < t_max. Calling it again with t_min = hit.t gives the one after.
WFRT_OUTLINE bool hit_shape(const SceneView& scene, const Shape& shape, const ShapeRay& ray, ShapeHit& hit);
WFRT_OUTLINE bool shape_contains(const SceneView& scene, const Shape& shape, Vec3d point);
WFRT_OUTLINE ShapeNormals shape_normals(const SceneView& scene, const Shape& shape, Vec3d point, std::uint32_t part);
WFRT_OUTLINE Vec2d shape_uv(const SceneView& scene, const Shape& shape, Vec3d point, std::uint32_t part);
// The textures of the shape's own parts at a point, with shares that sum to 1. Returns their number, 0 for most shapes.
WFRT_OUTLINE int shape_textures(const SceneView& scene, const Shape& shape, Vec3d point, TextureShare* shares);

}  // namespace wfrt
