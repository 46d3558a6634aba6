#include "core/shading/surface.h"

#include "core/shapes/shape.h"
#include "core/shapes/visit.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

WFRT_INLINE UInt index_in_kind(const HitLanes& hit) { return hit.primitive & max_primitives; }

struct Facet {
  Float3 a, b, c;
  Float3 normal_a, normal_b, normal_c;  // zero if it is flat
  UInt run;

  WFRT_INLINE Facet(const SceneView& scene, const UInt& triangles, Mask active) : run(0) {
    const auto& geometry = scene.geometry;
    for_each_unique(triangles, active, [&](Index index, Mask lanes) {
      const Triangle& triangle = geometry.triangles[index];
      assign_where(lanes, a, geometry.vertices[triangle.vertices.x]);
      assign_where(lanes, b, geometry.vertices[triangle.vertices.y]);
      assign_where(lanes, c, geometry.vertices[triangle.vertices.z]);
      run = select(lanes, UInt(triangle.run), run);
      const TriangleRun& shared = geometry.triangle_runs[triangle.run];
      const Index3 corners = corners_of(scene, shared, shared.normals, index);
      if (corners.x == no_index) return;
      assign_where(lanes, normal_a, geometry.normals[corners.x]);
      assign_where(lanes, normal_b, geometry.normals[corners.y]);
      assign_where(lanes, normal_c, geometry.normals[corners.z]);
    });
  }

  WFRT_INLINE SurfacePoint at(Float2 weights) const {
    const Float3 face = normalize(cross(b - a, c - a));
    const Float3 mixed = normal_a * (1 - weights.x - weights.y) + normal_b * weights.x + normal_c * weights.y;
    const Mask smooth = dot(mixed, mixed) > 0;
    return {.position = a + (b - a) * weights.x + (c - a) * weights.y,
            .normal = any(smooth) ? select(smooth, normalize(mixed), face) : face,
            .geometric_normal = face,
            .error = surface_rounding * dot(abs(face), max(abs(a), max(abs(b), abs(c))))};
  }

  WFRT_INLINE Float2 barycentrics_of(const Double3& point) const {
    const Double3 corner = widen(a), ab = widen(b) - corner, ac = widen(c) - corner;
    const Double3 normal = cross(ab, ac), scaled = normal * (1 / dot(normal, normal));
    return {Float(dot(cross(point - corner, ac), scaled)), Float(dot(cross(ab, point - corner), scaled))};
  }
};

WFRT_INLINE void find_on_triangles(const SceneView& scene, const HitLanes& hit, Mask active, Surface& surface) {
  const UInt triangles = index_in_kind(hit);
  const Facet facet(scene, triangles, active);
  assign_where<SurfacePoint>(active, surface, facet.at({hit.u, hit.v}));
  surface.triangle = select(active, triangles, surface.triangle);
  surface.barycentrics = {hit.u, hit.v};
  for_each_unique(facet.run, active, [&](Index index, Mask lanes) {
    const TriangleRun& run = scene.geometry.triangle_runs[index];
    surface.material = select(lanes, UInt(run.material), surface.material);
    if (run.textures != no_index) surface.part_textures |= lanes;
  });
}

// The next three put `point` back on the surface, since a distance along a ray is far less exact than the surface.

WFRT_INLINE void find_on_spheres(const SceneView& scene, const HitLanes& hit, const Float3& point, Mask active,
                                 Surface& surface) {
  struct Spheres {
    Float3 centre;
    Float radius;
    UInt material;
  } spheres{};
  gather(spheres, index_in_kind(hit), active, [&](Index index) {
    const Sphere& sphere = scene.geometry.spheres[index];
    return Spheres{sphere.centre, sphere.radius, scene.geometry.sphere_materials[index]};
  });
  const Float3 normal = normalize(point - spheres.centre), position = spheres.centre + normal * spheres.radius;
  const Float error = surface_rounding * (dot(abs(normal), abs(position)) + 2 * spheres.radius);
  assign_where<SurfacePoint>(active, surface, {position, normal, normal, error});
  surface.material = select(active, spheres.material, surface.material);
}

WFRT_INLINE void find_on_cylinders(const SceneView& scene, const HitLanes& hit, const Float3& point, Mask active,
                                   Surface& surface) {
  struct Cylinders {
    Float3 centre, axis;
    Float radius, half_length;
    UInt capped, material;
  } cylinders{};
  gather(cylinders, index_in_kind(hit), active, [&](Index index) {
    const Cylinder& one = scene.geometry.cylinders[index];
    return Cylinders{one.centre, one.axis, one.radius, one.half_length, one.capped, one.material};
  });
  const Float height = dot(point - cylinders.centre, cylinders.axis);
  const Float3 radial = point - cylinders.centre - cylinders.axis * height;
  const Float beyond_side = length(radial) - cylinders.radius, beyond_cap = abs(height) - cylinders.half_length;
  const Mask on_cap = cylinders.capped != 0U && abs(beyond_cap) < abs(beyond_side);
  const Float3 normal = select(on_cap, select(height < 0, -cylinders.axis, cylinders.axis), normalize(radial));
  const Float error = surface_rounding * (dot(abs(normal), abs(point)) + 2 * (cylinders.radius + abs(height)));
  assign_where<SurfacePoint>(active, surface,
                             {point - normal * select(on_cap, beyond_cap, beyond_side), normal, normal, error});
  surface.material = select(active, cylinders.material, surface.material);
}

WFRT_INLINE void find_on_plane(const Plane& plane, const RayLanes& ray, Float t, bool exact, Mask active,
                               Surface& surface) {
  const Float3 point = ray.origin + ray.direction * t;
  const Vec3f normal = plane.rounded_normal;
  const Float3 position = point - normal * (dot(normal, point) - plane.rounded_distance);
  assign_where<SurfacePoint>(active, surface,
                             {position, normal, normal, surface_rounding * dot(abs(normal), abs(position))});
  surface.material = select(active, UInt(plane.material), surface.material);
  if (!exact) return;
  // The hit's t is a little short.
  const Double3 origin = widen(ray.origin), direction = widen(ray.direction);
  const Double rough = t, fine = (plane.distance - dot(plane.normal, origin)) / dot(plane.normal, direction);
  const Double3 near = origin + direction * select(abs(fine - rough) < 1e-3 * rough, fine, rough);
  surface.group_point =
      select(active, near - plane.normal * (dot(plane.normal, near) - plane.distance), surface.group_point);
}

WFRT_HD_NOINLINE ShapeNormals mesh_normals(const SceneView& scene, UInt triangles, const Double3& point, Mask active,
                                           Surface& surface) {
  const Facet facet(scene, triangles, active);
  const Float2 weights = facet.barycentrics_of(point);
  surface.triangle = select(active, triangles, surface.triangle);
  surface.barycentrics = select(active, weights, surface.barycentrics);
  for_each_unique(facet.run, active, [&](Index run, Mask lanes) {
    if (scene.geometry.triangle_runs[run].textures != no_index) surface.part_textures |= lanes;
  });
  const SurfacePoint flat = facet.at(weights);
  return {widen(flat.normal), widen(flat.geometric_normal)};
}

// Scales a vector that may be too long or too short for single precision.
WFRT_INLINE Float3 unit_vector(const Double3& v, Float& per_length) {
  const Double squared = dot(v, v);
  constexpr double roomy = 1e30;
  const Mask extreme = !(squared < roomy && squared > 1 / roomy);
  per_length = 1 / sqrt(Float(squared));
  const Float3 unit = narrow(v) * per_length;
  if (none(extreme)) return unit;
  per_length = select(extreme, Float(1 / sqrt(squared)), per_length);
  return select(extreme, narrow(normalize(v)), unit);
}

WFRT_HD_NOINLINE void find_on_solids(const SceneView& scene, const RayLanes& ray, const HitLanes& hit, Mask active,
                                     Surface& surface) {
  const Double3 point = widen(ray.origin) + widen(ray.direction) * hit.solid_t();
  // Idle lanes get a harmless normal.
  Double3 shading{1, 0, 0}, geometric{1, 0, 0};
  Float uncertainty = 0;  // times the length of `geometric`
  for_each_unique(index_in_kind(hit), active, [&](Index index, Mask lanes) {
    const Solid& solid = scene.geometry.solids[index];
    const Double3 local = solid.to_shape.point(point);
    const ShapeNormals normals = compiled_with(feature::complex_solids) && solid.shape.kind == ShapeKind::mesh
                                     ? mesh_normals(scene, hit.solid_part(), local, lanes, surface)
                                     : solid_normals(scene, solid, local, hit.solid_part(), lanes);
    geometric = select(lanes, solid.to_shape.transposed(normals.geometric), geometric);
    shading =
        select(lanes, is_simple(solid.shape.kind) ? geometric : solid.to_shape.transposed(normals.shading), shading);
    if (!is_simple(solid.shape.kind)) {
      const Mask marched = lanes && normals.uncertainty > 0;
      if (any(marched))
        uncertainty = select(marched, Float(normals.uncertainty * length(normals.geometric)), uncertainty);
      if (solid.shape.kind == ShapeKind::blob && record_of<BlobShape>(scene, solid.shape).textured)
        surface.part_textures |= lanes;
    }
    surface.material = select(lanes, UInt(solid.material), surface.material);
  });

  Float per_length, unused;
  SurfacePoint found{.position = narrow(point), .geometric_normal = unit_vector(geometric, per_length)};
  found.normal = all(shading == geometric) ? found.geometric_normal : unit_vector(shading, unused);
  // At a singular point, such as a cone's tip, any normal will do.
  const Mask regular = dot(found.geometric_normal, found.geometric_normal) > 0.5F;
  if (!all(regular)) found.geometric_normal = select(regular, found.geometric_normal, -normalize(ray.direction));
  found.normal = select(dot(found.normal, found.normal) > 0.5F, found.normal, found.geometric_normal);
  found.error = surface_rounding * dot(abs(found.geometric_normal), abs(found.position)) +
                select(regular && uncertainty > 0, uncertainty * per_length, 0.0F);
  assign_where<SurfacePoint>(active, surface, found);
  surface.group_point = select(active, point, surface.group_point);
}

WFRT_HD_NOINLINE void leave_instance(const Instance& instance, bool exact, Mask active, Surface& surface) {
  // One step of refinement makes up for `from_group` being in single precision.
  Double3 point = widen(instance.from_group.point(surface.position));
  point += widen(instance.from_group.vector(narrow(surface.group_point - instance.to_group.point(point))));
  if (exact) surface.exact_point = select(active, point, surface.exact_point);
  const Affine3f to_group = narrow(instance.to_group);
  const Float3 face = to_group.transposed(surface.geometric_normal);
  const Float per_length = 1 / length(face);
  SurfacePoint outer{.position = narrow(point),
                     .normal = normalize(to_group.transposed(surface.normal)),
                     .geometric_normal = face * per_length};
  outer.error =
      surface.error * per_length +
      surface_rounding * dot(abs(outer.geometric_normal), abs(outer.position) + abs(instance.from_group.offset));
  assign_where<SurfacePoint>(active, surface, outer);
}

WFRT_INLINE void find_in_group(const SceneView& scene, const RayLanes& ray, const HitLanes& hit, bool exact,
                               Mask active, Surface& surface) {
  for_each_unique(hit.primitive >> primitive_kind_shift, active, [&](Index kind, Mask lanes) {
    switch (static_cast<PrimitiveKind>(kind)) {
      case PrimitiveKind::triangle: find_on_triangles(scene, hit, lanes, surface); break;
      case PrimitiveKind::sphere:
        find_on_spheres(scene, hit, ray.origin + ray.direction * hit.t, lanes, surface);
        break;
      case PrimitiveKind::cylinder:
        find_on_cylinders(scene, hit, ray.origin + ray.direction * hit.t, lanes, surface);
        break;
      case PrimitiveKind::plane:
        return for_each_unique(index_in_kind(hit), lanes, [&](Index index, Mask same) {
          find_on_plane(scene.geometry.planes[index], ray, hit.t, exact, same, surface);
        });
      case PrimitiveKind::solid:
        if constexpr (compiled_with(feature::simple_solids)) find_on_solids(scene, ray, hit, lanes, surface);
        return;
      case PrimitiveKind::instance: return;
    }
    if (exact) surface.group_point = select(lanes, widen(surface.position), surface.group_point);
  });
}

}  // namespace

WFRT_HD_NOINLINE void find_surface(const SceneView& scene, const RayLanes& ray, const HitLanes& hit, bool exact,
                                   Mask active, Surface& surface) {
  const Span<Instance> instances = scene.geometry.instances;
  const Mask instanced = compiled_with(feature::instances) && active && hit.instance != no_index;
  RayLanes local = ray;
  for_each_unique(hit.instance, instanced, [&](Index instance, Mask lanes) {
    assign_where(lanes, local, ray_in_group(instances[instance], ray));
  });
  find_in_group(scene, local, hit, exact || any(instanced), active, surface);
  if (exact) surface.exact_point = surface.group_point;
  for_each_unique(hit.instance, instanced,
                  [&](Index instance, Mask lanes) { leave_instance(instances[instance], exact, lanes, surface); });
}

WFRT_HD_NOINLINE Double2 surface_uv(const SceneView& scene, const HitLanes& hit, const Surface& surface, Mask active) {
  const auto& geometry = scene.geometry;
  const Double3 in_file = scene.settings.in_file(surface.exact_point);
  Double2 uv{in_file.x, in_file.y};
  const Mask on_triangle = active && surface.triangle != no_index;
  if (any(on_triangle)) {
    struct Corners {
      Float2 a, b, c;
    } corners{};
    gather(corners, surface.triangle, on_triangle, [&](Index triangle) {
      const TriangleRun& run = run_of(scene, triangle);
      const Index3 at = corners_of(scene, run, run.uvs, triangle);
      return at.x == no_index ? Corners{} : Corners{geometry.uvs[at.x], geometry.uvs[at.y], geometry.uvs[at.z]};
    });
    const Float2 mixed =
        corners.a + (corners.b - corners.a) * surface.barycentrics.x + (corners.c - corners.a) * surface.barycentrics.y;
    uv = select(on_triangle, Double2{mixed.x, mixed.y}, uv);
  }
  const UInt parts = hit.solid_part();
  for_each_lane(active && !on_triangle, [&](int lane) {
    const PrimitiveId primitive = get_lane(hit.primitive, lane);
    if (kind_of(primitive) != PrimitiveKind::solid) return;
    const Solid& solid = geometry.solids[index_of(primitive)];
    if (!has_own_uv(solid.shape.kind)) return;
    set_lane(
        uv, lane,
        shape_uv(scene, solid.shape, solid.to_shape.point(get_lane(surface.group_point, lane)), get_lane(parts, lane)));
  });
  return uv;
}

}  // namespace wfrt::inline WFRT_TARGET
