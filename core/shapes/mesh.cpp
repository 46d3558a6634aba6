#include "core/shapes/mesh.h"

#include "core/scene/scene.h"

namespace wfrt {
namespace {

struct MeshFace {
  Vec3d a, b, c;

  // With `origin` moved to zero.
  WFRT_HD MeshFace(const SceneView& scene, Index triangle, Vec3d origin) {
    const Index3 corners = scene.geometry.triangles[triangle].vertices;
    a = widen(scene.geometry.vertices[corners.x]) - origin;
    b = widen(scene.geometry.vertices[corners.y]) - origin;
    c = widen(scene.geometry.vertices[corners.z]) - origin;
  }

  WFRT_HD Vec3d normal() const { return cross(b - a, c - a); }

  // A line that meets an edge exactly is taken as moved aside a little, so just one of two neighbours claims it.
  static WFRT_HD bool passes_left(Vec3d from, Vec3d to, Vec3d direction) {
    const double side = dot(cross(to - from, to + from), direction);
    return (side != 0 ? side : dot(cross(to - from, {0.3183, 0.5772, 0.7390}), direction)) > 0;
  }

  // Where the line through zero crosses it, or infinity.
  WFRT_HD double crossing(Vec3d direction) const {
    const bool left = passes_left(a, b, direction);
    if (passes_left(b, c, direction) != left || passes_left(c, a, direction) != left) return infinity;
    const double rate = dot(normal(), direction);
    return rate != 0 ? dot(normal(), a) / rate : infinity;
  }
};

}  // namespace

WFRT_HD_NOINLINE bool MeshShape::hit(const ShapeUse& use, const ShapeRay& ray, ShapeHit& hit) const {
  NearestCrossing nearest(ray, hit);
  for_each_part_along(items_of(*this, tree), nearest.ray, [&](Index part) {
    nearest.offer(MeshFace(use.scene, first_triangle + part, ray.origin).crossing(ray.direction),
                  first_triangle + part);
  });
  return nearest.found();
}

WFRT_HD_NOINLINE bool MeshShape::contains(const ShapeUse& use, Vec3d point) const {
  if (inside_direction == Vec3d{}) return false;
  bool inside = false;
  const ShapeRay ray{point, inside_direction, 0, 1e300};
  for_each_part_along(items_of(*this, tree), ray, [&](Index part) {
    const double t = MeshFace(use.scene, first_triangle + part, point).crossing(inside_direction);
    inside = inside != (t > 0 && t < ray.t_max);
  });
  return inside;
}

WFRT_HD_NOINLINE PlainNormals MeshShape::normals(const ShapeUse& use, Vec3d point, Index part) const {
  const auto& geometry = use.scene.geometry;
  const MeshFace face(use.scene, part, point);
  const Vec3d normal = face.normal();
  const TriangleRun& run = geometry.triangle_runs[geometry.triangles[part].run];
  if (run.normals == no_index) return flat_normals(normal);
  const Index3 corners = geometry.corners[run.normals + part - run.first];
  if (corners.x == no_index) return flat_normals(normal);
  const auto share = [&](Index corner, Vec3d from, Vec3d to) {
    return widen(geometry.normals[corner]) * dot(cross(from, to), normal);
  };
  return {share(corners.x, face.b, face.c) + share(corners.y, face.c, face.a) + share(corners.z, face.a, face.b),
          normal};
}

}  // namespace wfrt
