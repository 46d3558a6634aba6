#include "core/shapes/shape.h"

#include "core/scene.h"
#include "core/shapes/blob.h"
#include "core/shapes/box.h"
#include "core/shapes/cone.h"
#include "core/shapes/disc.h"
#include "core/shapes/height_field.h"
#include "core/shapes/isosurface.h"
#include "core/shapes/julia_fractal.h"
#include "core/shapes/lathe.h"
#include "core/shapes/mesh.h"
#include "core/shapes/ovus.h"
#include "core/shapes/parametric.h"
#include "core/shapes/plane.h"
#include "core/shapes/polygon.h"
#include "core/shapes/polynomial.h"
#include "core/shapes/prism.h"
#include "core/shapes/quadric.h"
#include "core/shapes/solid_normals.h"
#include "core/shapes/sor.h"
#include "core/shapes/sphere.h"
#include "core/shapes/sphere_sweep.h"
#include "core/shapes/superellipsoid.h"
#include "core/shapes/torus.h"

namespace wfrt {
namespace {

template <class Record>
WFRT_HD inline const Record& record_of(const SceneView& scene, const Shape& shape) {
  return *reinterpret_cast<const Record*>(&scene.shapes.words[shape.data]);
}

template <class Visit>
WFRT_HD inline auto visit_record(const SceneView& scene, const Shape& shape, Visit&& visit) {
  switch (shape.kind) {
    case ShapeKind::plane: return visit(record_of<PlaneShape>(scene, shape));
    case ShapeKind::box: return visit(record_of<BoxShape>(scene, shape));
    case ShapeKind::cone: return visit(record_of<ConeShape>(scene, shape));
    case ShapeKind::disc: return visit(record_of<DiscShape>(scene, shape));
    case ShapeKind::torus: return visit(record_of<TorusShape>(scene, shape));
    case ShapeKind::quadric: return visit(record_of<QuadricShape>(scene, shape));
    case ShapeKind::prism: return visit(record_of<PrismShape>(scene, shape));
    case ShapeKind::polygon: return visit(record_of<PolygonShape>(scene, shape));
    case ShapeKind::lathe: return visit(record_of<LatheShape>(scene, shape));
    case ShapeKind::sor: return visit(record_of<SorShape>(scene, shape));
    case ShapeKind::sphere_sweep: return visit(record_of<SphereSweepShape>(scene, shape));
    case ShapeKind::superellipsoid: return visit(record_of<SuperellipsoidShape>(scene, shape));
    case ShapeKind::ovus: return visit(record_of<OvusShape>(scene, shape));
    case ShapeKind::blob: return visit(record_of<BlobShape>(scene, shape));
    case ShapeKind::height_field: return visit(record_of<HeightFieldShape>(scene, shape));
    case ShapeKind::polynomial: return visit(record_of<PolynomialShape>(scene, shape));
    case ShapeKind::julia_fractal: return visit(record_of<JuliaFractalShape>(scene, shape));
    case ShapeKind::parametric: return visit(record_of<ParametricShape>(scene, shape));
    case ShapeKind::isosurface: return visit(record_of<IsosurfaceShape>(scene, shape));
    case ShapeKind::mesh: return visit(record_of<MeshShape>(scene, shape));
    default: return visit(record_of<SphereShape>(scene, shape));
  }
}

WFRT_OUTLINE bool contains_without_function(const SceneView& scene, const Shape& shape, Vec3d point) {
  return visit_record(scene, shape, [&](const auto& record) { return record.contains({scene, shape.flags}, point); });
}

}  // namespace

WFRT_OUTLINE bool hit_shape(const SceneView& scene, const Shape& shape, const ShapeRay& ray, ShapeHit& hit) {
  return visit_record(scene, shape, [&](const auto& record) { return record.hit({scene, shape.flags}, ray, hit); });
}

template <int levels>
WFRT_OUTLINE bool shape_contains(const SceneView& scene, const Shape& shape, Vec3d point) {
  if constexpr (levels > 0) {
    if (shape.kind == ShapeKind::isosurface)
      return record_of<IsosurfaceShape>(scene, shape).nested_contains<levels - 1>(scene, point);
  }
  return contains_without_function(scene, shape, point);
}

#ifndef __CUDACC__
template bool shape_contains<0>(const SceneView&, const Shape&, Vec3d);
template bool shape_contains<1>(const SceneView&, const Shape&, Vec3d);
template bool shape_contains<2>(const SceneView&, const Shape&, Vec3d);
template bool shape_contains<3>(const SceneView&, const Shape&, Vec3d);
#endif

WFRT_OUTLINE ShapeNormals shape_normals(const SceneView& scene, const Shape& shape, Vec3d point, std::uint32_t part) {
  return visit_record(scene, shape, [&](const auto& record) {
    return record.normals({scene, shape.flags}, point, part);
  });
}

WFRT_OUTLINE ShapeNormals solid_normals(const SceneView& scene, const Solid& solid, Vec3d point, std::uint32_t part) {
  ShapeNormals normals = shape_normals(scene, solid.shape, point, part);
  if (solid.shape.kind == ShapeKind::height_field && (solid.shape.flags & smooth_shape) != 0) {
    normals.shading = record_of<HeightFieldShape>(scene, solid.shape).smooth_normal(solid.to_shape, point, part);
  }
  return normals;
}

WFRT_OUTLINE Vec2d shape_uv(const SceneView& scene, const Shape& shape, Vec3d point, std::uint32_t part) {
  return visit_record(scene, shape, [&](const auto& record) { return record.uv({scene, shape.flags}, point, part); });
}

WFRT_OUTLINE int shape_textures(const SceneView& scene, const Shape& shape, Vec3d point, TextureShare* shares) {
  return shape.kind == ShapeKind::blob ? record_of<BlobShape>(scene, shape).textures(point, shares) : 0;
}

}  // namespace wfrt
