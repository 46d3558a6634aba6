#pragma once

#include "core/shapes/container.h"
#include "core/shapes/part_tree.h"
#include "core/shapes/single_ray_shape.h"

namespace wfrt {

// A surface (x, y, z)(u, v), found through a grid of its points that follows it to within its accuracy. Normals come
// from the functions themselves. Parts: twice the cell's index, plus one for its far triangle.
struct ParametricShape : SingleRayShape {
  Container container;
  Vec2d first_uv, cell_size;
  RecordArray<Vec3d> points;   // (columns + 1) a row
  RecordArray<PartNode> tree;  // over the cells
  Index columns;
  Index functions[3];
  double tolerance;

  WFRT_HD_NOINLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    for_each_part_along(items_of(*this, tree), nearest.ray, [&](Index cell) {
      for (Index part = 2 * cell; part < 2 * cell + 2; ++part) {
        const Facet triangle = facet(part);
        const double t = dot(triangle.normal, triangle.corner - ray.origin) / dot(triangle.normal, ray.direction);
        if (!nearest.wants(t)) continue;
        constexpr double margin = 1e-9;
        const Vec2d s = triangle.shares(ray.at(t));
        if (s.x >= -margin && s.y >= -margin && s.x + s.y <= 1 + margin && container.contains(ray.at(t))) {
          nearest.offer(t, part);
        }
      }
    });
    return nearest.found();
  }
  // Of the grid. parametric_normal() in shape.cpp gives the one for shading.
  WFRT_HD PlainNormals normals(const ShapeUse& /*use*/, Vec3d /*point*/, Index part) const {
    return flat_normals(normalize(facet(part).normal), tolerance);
  }
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    const Vec2d shares = facet(part).shares(point), s = part % 2 == 0 ? shares : Vec2d{1, 1} - shares;
    const Index column = part / 2 % columns, row = part / 2 / columns;
    return first_uv + Vec2d{(column + s.x) * cell_size.x, (row + s.y) * cell_size.y};
  }

 private:
  struct Facet {
    Vec3d corner, along_u, along_v, normal;

    WFRT_HD Vec2d shares(Vec3d point) const {
      const Vec3d turned = cross(normal, point - corner) / dot(normal, normal);
      return {dot(turned, along_v), -dot(turned, along_u)};
    }
  };

  WFRT_HD Facet facet(Index part) const {
    const Index cell = part / 2;
    const Vec3d* row = &items_of(*this, points)[cell + cell / columns];
    const Vec3d* next = row + columns + 1;
    const bool far = part % 2 != 0;
    const Vec3d corner = far ? next[1] : row[0];
    const Vec3d along_u = (far ? next[0] : row[1]) - corner, along_v = (far ? row[1] : next[0]) - corner;
    return {corner, along_u, along_v, cross(along_u, along_v)};
  }
};

}  // namespace wfrt
