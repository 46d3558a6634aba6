#include "core/shapes/single_ray_shape.h"

#include "core/shapes/visit.h"

namespace wfrt {
namespace {

template <class Result, class Visit>
WFRT_HD Result visit_single_ray_shape(const SceneView& scene, const Shape& shape, Visit&& visit) {
  Result result{};
  visit_record(scene, shape, [&]<class Record>(const Record& record) {
    if constexpr (std::is_base_of_v<SingleRayShape, Record>) result = visit(record, ShapeUse{scene, shape.flags});
  });
  return result;
}

}  // namespace

WFRT_HD_NOINLINE bool single_ray_hit(const SceneView& scene, const Shape& shape, const ShapeRay& ray, ShapeHit& hit) {
  return visit_single_ray_shape<bool>(
      scene, shape, [&](const auto& record, const ShapeUse& use) { return record.hit(use, ray, hit); });
}

WFRT_HD_NOINLINE bool single_ray_contains(const SceneView& scene, const Shape& shape, const Vec3d& point) {
  return visit_single_ray_shape<bool>(
      scene, shape, [&](const auto& record, const ShapeUse& use) { return record.contains(use, point); });
}

WFRT_HD_NOINLINE PlainNormals single_ray_normals(const SceneView& scene, const Shape& shape, const Vec3d& point,
                                                 Index part) {
  return visit_single_ray_shape<PlainNormals>(
      scene, shape, [&](const auto& record, const ShapeUse& use) { return record.normals(use, point, part); });
}

WFRT_HD_NOINLINE Vec2d shape_uv(const SceneView& scene, const Shape& shape, const Vec3d& point, Index part) {
  Vec2d uv;
  visit_record(scene, shape, [&](const auto& record) { uv = record.uv({scene, shape.flags}, point, part); });
  return uv;
}

WFRT_HD_NOINLINE TextureShares blob_textures(const SceneView& scene, const Shape& shape, const Vec3d& point,
                                             Index first) {
  return record_of<BlobShape>(scene, shape).textures(point, first);
}

}  // namespace wfrt
