// The one interface of all shapes. Points, rays and normals are in the shape's own space.
#pragma once

#include "core/bounds.h"
#include "core/ray.h"
#include "core/tables.h"
#include "core/texture/nesting.h"

namespace wfrt {

struct SceneView;

enum class ShapeKind : std::uint16_t {
  sphere,
  plane,
  box,
  cone,  // also cylinders
  disc,
  torus,
  quadric,
  prism,  // also text
  polygon,
  lathe,
  sor,
  sphere_sweep,
  superellipsoid,
  ovus,
  blob,
  height_field,
  polynomial,
  julia_fractal,
  parametric,
  isosurface,
  mesh,
};

enum ShapeFlag : std::uint16_t {
  open_shape = 1,    // has no caps
  smooth_shape = 2,  // interpolates its normals
};

struct Shape {
  ShapeKind kind = ShapeKind::sphere;
  std::uint16_t flags = 0;  // ShapeFlag bits
  Index data = 0;           // the first word of its record
};

struct alignas(8) ShapeWord {
  std::byte bytes[8];
};

template <template <class> class Array>
struct ShapeTables {
  Array<ShapeWord> words;  // the shapes' records, one after another: see core/shapes/record.h

  static auto arrays(auto& t) { return std::tie(t.words); }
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

template <int levels = max_pattern_nesting>
WFRT_OUTLINE bool shape_contains(const SceneView& scene, const Shape& shape, const Vec3d& point);
WFRT_OUTLINE ShapeNormals shape_normals(const SceneView& scene, const Shape& shape, const Vec3d& point,
                                        std::uint32_t part);
// For a shape with no uv mapping of its own this is the point's x and y, which POV-Ray takes in the file's space.
WFRT_OUTLINE Vec2d shape_uv(const SceneView& scene, const Shape& shape, const Vec3d& point, std::uint32_t part);
// The textures of the shape's own parts at a point, with shares that sum to 1. Returns their number, 0 for most shapes.
WFRT_OUTLINE int shape_textures(const SceneView& scene, const Shape& shape, const Vec3d& point, TextureShare* shares);

WFRT_HD constexpr bool may_texture_parts(ShapeKind kind) { return kind == ShapeKind::blob || kind == ShapeKind::mesh; }

WFRT_HD constexpr bool has_own_uv(ShapeKind kind) {
  return kind == ShapeKind::sphere || kind == ShapeKind::box || kind == ShapeKind::torus || kind == ShapeKind::lathe ||
         kind == ShapeKind::sor || kind == ShapeKind::ovus || kind == ShapeKind::parametric || kind == ShapeKind::mesh;
}

}  // namespace wfrt
