// Ray tests of single primitives. An accelerator needs nothing else of the geometry.
#pragma once

#include <bit>

#include "core/csg.h"
#include "core/scene.h"

namespace wfrt {

// Whether Form::lean can trace the scene.
inline bool has_lean_geometry(const SceneView& scene) {
  return scene.geometry.solids.empty() && scene.geometry.instances.empty();
}

// The `*_distance` functions give the first hit beyond t_min, or infinity. They have no branches, so that loops over
// packets of rays vectorise.

WFRT_HD inline float first_beyond(float t_min, float near, float far) {
  return near > t_min ? near : far > t_min ? far : infinity;
}

WFRT_HD inline float sphere_distance(const Sphere& sphere, const Ray& ray) {
  // Measured from the ray's closest approach, which keeps the precision of small, distant spheres.
  const Vec3f to_centre = sphere.centre - ray.origin;
  const float scale = 1 / dot(ray.direction, ray.direction);
  const float middle = dot(to_centre, ray.direction) * scale;
  const Vec3f aside = to_centre - ray.direction * middle;
  const float room = square(sphere.radius) - dot(aside, aside);
  const float half = std::sqrt(max(room, 0.0F) * scale);
  return room > 0 ? first_beyond(ray.t_min, middle - half, middle + half) : infinity;
}

WFRT_HD inline float rod_distance(const Rod& rod, const Ray& ray) {
  const Vec3f from_centre = ray.origin - rod.centre;
  const float height = dot(from_centre, rod.axis), climb = dot(ray.direction, rod.axis);
  const Vec3f start = from_centre - rod.axis * height, across = ray.direction - rod.axis * climb;
  const float scale = 1 / max(dot(across, across), 1e-30F);
  const float middle = -dot(start, across) * scale;
  const Vec3f aside = start + across * middle;
  const float room = square(rod.radius) - dot(aside, aside);
  const float half = std::sqrt(max(room, 0.0F) * scale);

  const float per_height = 1 / (climb == 0 ? 1e-30F : climb);
  const float end_a = (-rod.half_length - height) * per_height, end_b = (rod.half_length - height) * per_height;
  const float enter = max(middle - half, min(end_a, end_b)), leave = min(middle + half, max(end_a, end_b));
  const bool capped = rod.capped != 0;
  const float near = (capped | (enter == middle - half)) ? enter : -infinity;
  const float far = (capped | (leave == middle + half)) ? leave : -infinity;
  return ((room > 0) & (enter <= leave)) ? first_beyond(ray.t_min, near, far) : infinity;
}

// A few units in the last place short, so that a floor wins over the faces of what stands on it, as in POV-Ray.
WFRT_HD inline float plane_distance(Vec3f normal, float distance, const Ray& ray) {
  const float t = (distance - dot(normal, ray.origin)) / dot(normal, ray.direction) * (1 - 4e-7F);
  return t > ray.t_min ? t : infinity;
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
  if ((smallest(sides) < 0 && largest(sides) > 0) || sum == 0) return infinity;
  const Vec3f normal = cross(b - a, c - a);
  const float t = dot(normal, a) / dot(normal, ray.direction);
  u = sides.y / sum;
  v = sides.z / sum;
  return t > ray.t_min ? t : infinity;
}

WFRT_HD inline Index skin_of(const SceneView& scene, PrimitiveId id) {
  const auto& geometry = scene.geometry;
  switch (kind_of(id)) {
    case PrimitiveKind::triangle: return geometry.triangle_runs[geometry.triangles[index_of(id)].run].skin;
    case PrimitiveKind::sphere: return geometry.sphere_skins[index_of(id)];
    case PrimitiveKind::rod: return geometry.rods[index_of(id)].skin;
    case PrimitiveKind::solid: return geometry.solids[index_of(id)].skin;
    case PrimitiveKind::instance: return geometry.instances[index_of(id)].skin;
    default: return geometry.planes[index_of(id)].skin;
  }
}

// In its group's space. Not for planes.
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
    case PrimitiveKind::rod: {
      const Rod& rod = geometry.rods[index_of(id)];
      const Vec3f a = rod.axis * rod.axis;
      const Vec3f rim{std::sqrt(a.y + a.z), std::sqrt(a.x + a.z), std::sqrt(a.x + a.y)};
      return about(rod.centre, abs(rod.axis) * rod.half_length + rim * rod.radius);
    }
    case PrimitiveKind::solid: return geometry.solids[index_of(id)].bounds;
    default: {
      const Instance& instance = geometry.instances[index_of(id)];
      return conservative(transformed(geometry.groups[instance.group].bounds, instance.from_group));
    }
  }
}

WFRT_HD inline Ray ray_in_group(const Instance& instance, Ray ray) {
  ray.origin = narrow(instance.to_group.point(widen(ray.origin)));
  ray.direction = narrow(instance.to_group.vector(widen(ray.direction)));
  return ray;
}

// The primitive's first hit beyond t_min, whatever its skin; it may lie beyond t_max. Not for instances.
template <Form form>
WFRT_HD inline Hit first_hit(const SceneView& scene, PrimitiveId id, const Ray& ray) {
  const auto& geometry = scene.geometry;
  const Index index = index_of(id);
  Hit hit{.primitive = id};
  if (kind_of(id) == PrimitiveKind::triangle) {
    const Index3 corners = geometry.triangles[index].vertices;
    hit.t = triangle_distance(geometry.vertices[corners.x], geometry.vertices[corners.y], geometry.vertices[corners.z],
                              ray, hit.u, hit.v);
  } else if (kind_of(id) == PrimitiveKind::sphere) {
    hit.t = sphere_distance(geometry.spheres[index], ray);
  } else if (kind_of(id) == PrimitiveKind::rod) {
    hit.t = rod_distance(geometry.rods[index], ray);
  } else if (kind_of(id) == PrimitiveKind::plane) {
    hit.t =
        plane_distance(narrow(geometry.planes[index].normal), static_cast<float>(geometry.planes[index].distance), ray);
  } else if constexpr (form == Form::full) {
    if (ShapeHit found; hit_solid(scene, index, ray, found)) {
      hit.t = static_cast<float>(found.t);
      hit.u = static_cast<float>(found.t - hit.t);
      hit.v = std::bit_cast<float>(found.part);
    }
  }
  return hit;
}

// Whether a hit within `instance` wins over `nearest`, whose t starts as the ray's t_max.
WFRT_HD inline bool is_nearer(const Hit& hit, Index instance, const Hit& nearest) {
  if (hit.t != nearest.t) return hit.t < nearest.t;
  return nearest.found() &&
         (hit.primitive == nearest.primitive ? instance < nearest.instance : hit.primitive < nearest.primitive);
}

// Replaces `nearest` if the primitive is nearer. Start with nearest.t = ray.t_max. Within an instance, `ray` is in its
// group's space.
template <Form form>
WFRT_HD inline void test_nearest(const SceneView& scene, PrimitiveId id, Index instance, Ray ray, Hit& nearest) {
  ray.t_max = nearest.t;
  const Hit hit = first_hit<form>(scene, id, ray);
  if (!is_nearer(hit, instance, nearest) || (scene.skins[skin_of(scene, id)].hidden_from & ray.kind) != 0) return;
  nearest = hit;
  nearest.instance = instance;
}

// What a surface does to a shadow ray that meets it.
WFRT_HD inline Occlusion occlusion_by(const SceneView& scene, const Skin& skin) {
  if ((skin.hidden_from & shadow_ray) != 0) return Occlusion::clear;
  const bool passes = (skin.flags & translucent_skin) != 0 && scene.settings.shadows != ShadowRule::opaque;
  return passes ? Occlusion::filtered : Occlusion::blocked;
}

// A ray's occlusion is the largest that any primitive gives.
template <Form form>
WFRT_HD inline Occlusion test_occlusion(const SceneView& scene, PrimitiveId id, const Ray& ray) {
  if (!(first_hit<form>(scene, id, ray).t < ray.t_max)) return Occlusion::clear;
  return occlusion_by(scene, scene.skins[skin_of(scene, id)]);
}

// Calls visit(id) for the primitives that no accelerator holds.
template <Form form, class Visit>
WFRT_HD inline void for_each_unbounded(const SceneView& scene, Visit&& visit) {
  for (Index i = 0; i < scene.geometry.planes.size(); ++i) visit(primitive_id(PrimitiveKind::plane, i));
  if constexpr (form == Form::full) {
    for (const Index solid : scene.geometry.unbounded_solids) visit(primitive_id(PrimitiveKind::solid, solid));
  }
}

}  // namespace wfrt
