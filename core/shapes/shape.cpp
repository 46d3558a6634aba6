#include "core/shapes/shape.h"

#include "core/shapes/solid_normals.h"
#include "core/shapes/visit.h"

namespace wfrt {
namespace {

WFRT_OUTLINE bool contains_without_function(const SceneView& scene, const Shape& shape, const Vec3d& point) {
  return visit_record(scene, shape, [&](const auto& record) { return record.contains({scene, shape.flags}, point); });
}

}  // namespace

template <int levels>
WFRT_OUTLINE bool shape_contains(const SceneView& scene, const Shape& shape, const Vec3d& point) {
  if constexpr (levels > 0) {
    if (shape.kind == ShapeKind::isosurface)
      return record_of<IsosurfaceShape>(scene, shape).nested_contains<levels - 1>(scene, point);
  }
  return contains_without_function(scene, shape, point);
}

#ifndef __CUDACC__
template bool shape_contains<0>(const SceneView&, const Shape&, const Vec3d&);
template bool shape_contains<1>(const SceneView&, const Shape&, const Vec3d&);
template bool shape_contains<2>(const SceneView&, const Shape&, const Vec3d&);
template bool shape_contains<3>(const SceneView&, const Shape&, const Vec3d&);
#endif

WFRT_OUTLINE ShapeNormals shape_normals(const SceneView& scene, const Shape& shape, const Vec3d& point,
                                        std::uint32_t part) {
  return visit_record(scene, shape, [&](const auto& record) {
    return record.normals({scene, shape.flags}, point, part);
  });
}

WFRT_OUTLINE ShapeNormals solid_normals(const SceneView& scene, const Solid& solid, const Vec3d& point,
                                        std::uint32_t part) {
  ShapeNormals normals = shape_normals(scene, solid.shape, point, part);
  if (solid.shape.kind == ShapeKind::height_field && (solid.shape.flags & smooth_shape) != 0) {
    normals.shading = record_of<HeightFieldShape>(scene, solid.shape).smooth_normal(solid.to_shape, point, part);
  }
  return normals;
}

WFRT_OUTLINE Vec2d shape_uv(const SceneView& scene, const Shape& shape, const Vec3d& point, std::uint32_t part) {
  return visit_record(scene, shape, [&](const auto& record) { return record.uv({scene, shape.flags}, point, part); });
}

WFRT_OUTLINE int shape_textures(const SceneView& scene, const Shape& shape, const Vec3d& point, TextureShare* shares) {
  return shape.kind == ShapeKind::blob ? record_of<BlobShape>(scene, shape).textures(point, shares) : 0;
}

}  // namespace wfrt
