// Ray tests of the primitives that are in single precision, and what accelerators need to know of any primitive.
// T is float or Float.
#pragma once

#include "core/scene/scene.h"

namespace wfrt {

// Where a ray's line enters and leaves a shape. A crossing that it lacks is at minus infinity.
template <class T>
struct CrossingPair {
  T near, far;

  // Infinity if there is none.
  WFRT_INLINE T first_beyond(T t_min) const { return select(near > t_min, near, select(far > t_min, far, infinity)); }
};

template <class T>
WFRT_INLINE CrossingPair<T> crossings_of(const Sphere& sphere, const BasicRay<T>& ray) {
  // Measured from the ray's closest approach, which keeps the precision of small, distant spheres.
  const Vec3<T> to_centre = sphere.centre - ray.origin;
  const T scale = 1 / dot(ray.direction, ray.direction);
  const T middle = dot(to_centre, ray.direction) * scale;
  const Vec3<T> aside = to_centre - ray.direction * middle;
  const T room = square(sphere.radius) - dot(aside, aside);
  const MaskOf<T> meets = room > 0;
  if (none(meets)) return {-infinity, -infinity};
  const T half = sqrt(room * scale);
  return {select(meets, middle - half, -infinity), select(meets, middle + half, -infinity)};
}

template <class T>
WFRT_INLINE CrossingPair<T> crossings_of(const Cylinder& cylinder, const BasicRay<T>& ray) {
  constexpr float tiny = 1e-30F;
  const Vec3<T> from_centre = ray.origin - cylinder.centre;
  const T height = dot(from_centre, cylinder.axis), climb = dot(ray.direction, cylinder.axis);
  const Vec3<T> start = from_centre - cylinder.axis * height, across = ray.direction - cylinder.axis * climb;
  const T scale = 1 / max(dot(across, across), tiny);
  const T middle = -dot(start, across) * scale;
  const Vec3<T> aside = start + across * middle;
  const T room = square(cylinder.radius) - dot(aside, aside);
  if (none(room > 0)) return {-infinity, -infinity};
  const T half = sqrt(room * scale);

  const T per_height = 1 / select(climb == 0, tiny, climb);
  const T end_a = (-cylinder.half_length - height) * per_height, end_b = (cylinder.half_length - height) * per_height;
  const T enter = max(middle - half, min(end_a, end_b)), leave = min(middle + half, max(end_a, end_b));
  const MaskOf<T> meets = room > 0 && enter <= leave;
  const bool capped = cylinder.capped != 0;
  return {select(meets && (capped || enter == middle - half), enter, -infinity),
          select(meets && (capped || leave == middle + half), leave, -infinity)};
}

// The `*_distance` functions give the hit beyond t_min, or infinity.

// A few units in the last place short, so that a floor wins over the faces of what stands on it, as in POV-Ray.
template <class T>
WFRT_INLINE T plane_distance(const Plane& plane, const BasicRay<T>& ray) {
  const T t = (plane.rounded_distance - dot(plane.rounded_normal, ray.origin)) /
              dot(plane.rounded_normal, ray.direction) * (1 - 4e-7F);
  return select(t > ray.t_min, t, infinity);
}

// The signed volume between a ray from the origin and an edge. Swapping the ends negates it exactly, so no ray slips
// between two triangles that share the edge.
WFRT_HD inline float edge_side(Vec3f from, Vec3f to, Vec3f direction) {
  return dot(cross(to - from, to + from), direction);
}

WFRT_HD inline float triangle_distance(Vec3f a, Vec3f b, Vec3f c, const Ray& ray, float& u, float& v) {
  a -= ray.origin;
  b -= ray.origin;
  c -= ray.origin;
  const Vec3f sides{edge_side(b, c, ray.direction), edge_side(c, a, ray.direction), edge_side(a, b, ray.direction)};
  const float sum = sides.x + sides.y + sides.z;
  if ((min_component(sides) < 0 && max_component(sides) > 0) || sum == 0) return infinity;
  const Vec3f normal = cross(b - a, c - a);
  const float t = dot(normal, a) / dot(normal, ray.direction);
  u = sides.y / sum;
  v = sides.z / sum;
  return t > ray.t_min ? t : infinity;
}

WFRT_HD inline Index material_of(const SceneView& scene, PrimitiveId id) {
  const auto& geometry = scene.geometry;
  const Index index = index_of(id);
  switch (kind_of(id)) {
    case PrimitiveKind::triangle: return geometry.triangle_runs[geometry.triangles[index].run].material;
    case PrimitiveKind::sphere: return geometry.sphere_materials[index];
    case PrimitiveKind::cylinder: return geometry.cylinders[index].material;
    case PrimitiveKind::solid: return geometry.solids[index].material;
    case PrimitiveKind::instance: return geometry.instances[index].material;
    case PrimitiveKind::plane: break;
  }
  return geometry.planes[index].material;
}

// In its group's space.
WFRT_HD inline Bounds3f primitive_bounds(const SceneView& scene, PrimitiveId id) {
  const auto& geometry = scene.geometry;
  const auto about = [](Vec3f centre, Vec3f reach) { return conservative({centre - reach, centre + reach}); };
  switch (kind_of(id)) {
    case PrimitiveKind::triangle: {
      const Index3 corners = geometry.triangles[index_of(id)].vertices;
      const Vec3f a = geometry.vertices[corners.x], b = geometry.vertices[corners.y], c = geometry.vertices[corners.z];
      return conservative({min(a, min(b, c)), max(a, max(b, c))});
    }
    case PrimitiveKind::sphere: {
      const Sphere& sphere = geometry.spheres[index_of(id)];
      return about(sphere.centre, Vec3f::all(sphere.radius));
    }
    case PrimitiveKind::cylinder: {
      const Cylinder& cylinder = geometry.cylinders[index_of(id)];
      const Vec3f a = cylinder.axis * cylinder.axis;
      const Vec3f rim{sqrt(a.y + a.z), sqrt(a.x + a.z), sqrt(a.x + a.y)};
      return about(cylinder.centre, abs(cylinder.axis) * cylinder.half_length + rim * cylinder.radius);
    }
    case PrimitiveKind::solid: return geometry.solids[index_of(id)].bounds;
    case PrimitiveKind::instance: {
      const Instance& instance = geometry.instances[index_of(id)];
      return conservative(transformed(geometry.groups[instance.group].bounds, instance.from_group));
    }
    case PrimitiveKind::plane: break;
  }
  return Bounds3f::everything();
}

template <class T>
WFRT_INLINE BasicRay<T> ray_in_group(const Instance& instance, BasicRay<T> ray) {
  ray.origin = narrow(instance.to_group.point(widen(ray.origin)));
  ray.direction = narrow(instance.to_group.vector(widen(ray.direction)));
  return ray;
}

WFRT_HD inline Occlusion occlusion_by(const SceneView& scene, const Material& material) {
  if ((material.hidden_from & shadow_ray) != 0) return Occlusion::clear;
  const bool passes = (material.flags & translucent_material) != 0 && scene.settings.shadows != ShadowRule::opaque;
  return passes ? Occlusion::filtered : Occlusion::blocked;
}

}  // namespace wfrt
