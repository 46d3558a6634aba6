#include "core/shapes/shape.h"

#include "core/shapes/visit.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

WFRT_HD_NOINLINE Mask contains_without_function(const SceneView& scene, const Shape& shape, const Double3& point,
                                                Mask active) {
  Mask inside = false;
  visit_record(scene, shape, [&]<class Record>(const Record& record) {
    if constexpr (std::is_base_of_v<LaneShape, Record>) {
      inside = active && record.contains({scene, shape.flags}, point, active);
    } else {
      for_each_lane(
          active, [&](int lane) { set_lane(inside, lane, single_ray_contains(scene, shape, get_lane(point, lane))); });
    }
  });
  return inside;
}

WFRT_HD_NOINLINE ShapeNormals normals_ray_by_ray(const SceneView& scene, const Shape& shape, const Double3& point,
                                                 UInt part, Mask active) {
  ShapeNormals normals;
  for_each_lane(active, [&](int lane) {
    const PlainNormals one = single_ray_normals(scene, shape, get_lane(point, lane), get_lane(part, lane));
    set_lane(normals.shading, lane, one.shading);
    set_lane(normals.geometric, lane, one.geometric);
    set_lane(normals.uncertainty, lane, one.uncertainty);
  });
  return normals;
}

// The normal of the functions' own surface, or zero where it has none.
WFRT_HD_NOINLINE Double3 parametric_normal(const SceneView& scene, const Shape& shape, const Double3& point, UInt part,
                                           Mask active) {
  const auto& record = record_of<ParametricShape>(scene, shape);
  Double2 uv;
  for_each_lane(active, [&](int lane) {
    set_lane(uv, lane, shape_uv(scene, shape, get_lane(point, lane), get_lane(part, lane)));
  });
  const auto surface = [&](Double u, Double v) {
    Double3 p;
    for (int axis = 0; axis < 3; ++axis)
      p.at(axis) = function_at(scene, record.functions[axis], Double3{u, v, 0}, active);
    return p;
  };
  const Vec2d nudge = record.cell_size * 1e-3;
  const Double3 here = surface(uv.x, uv.y);
  return normalize(cross(surface(uv.x + nudge.x, uv.y) - here, surface(uv.x, uv.y + nudge.y) - here));
}

}  // namespace

template <int levels>
WFRT_HD_NOINLINE Mask shape_contains(const SceneView& scene, const Shape& shape, const Double3& point, Mask active) {
  if constexpr (levels > 0 && compiled_with(feature::isosurfaces)) {
    if (shape.kind == ShapeKind::isosurface)
      return record_of<IsosurfaceShape>(scene, shape).nested_contains<levels - 1>(scene, point, active);
  }
  return contains_without_function(scene, shape, point, active);
}

#ifndef __CUDACC__
template Mask shape_contains<0>(const SceneView&, const Shape&, const Double3&, Mask);
template Mask shape_contains<1>(const SceneView&, const Shape&, const Double3&, Mask);
template Mask shape_contains<2>(const SceneView&, const Shape&, const Double3&, Mask);
template Mask shape_contains<3>(const SceneView&, const Shape&, const Double3&, Mask);
#endif

WFRT_HD_NOINLINE ShapeNormals solid_normals(const SceneView& scene, const Solid& solid, const Double3& point, UInt part,
                                            Mask active) {
  const Shape& shape = solid.shape;
  ShapeNormals normals;
  visit_record(scene, shape, [&]<class Record>(const Record& record) {
    if constexpr (std::is_base_of_v<LaneShape, Record>)
      normals = record.normals({scene, shape.flags}, point, part, active);
    else
      normals = normals_ray_by_ray(scene, shape, point, part, active);

    if constexpr (std::is_same_v<Record, HeightFieldShape>) {
      if ((shape.flags & smooth_shape) != 0)
        normals.shading = record.smooth_normal(solid.to_shape, point, part, active);
    } else if constexpr (std::is_same_v<Record, ParametricShape>) {
      const Double3 smooth = parametric_normal(scene, shape, point, part, active);
      normals.shading = select(dot(smooth, smooth) > 0.5, smooth, normals.geometric);
    }
  });
  return normals;
}

}  // namespace wfrt::inline WFRT_TARGET
