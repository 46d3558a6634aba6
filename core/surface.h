// From a hit to the surface there: where it is, which way it faces, and what it wears.
#pragma once

#include "core/primitive.h"

namespace wfrt {

struct Surface {
  Vec3f position;
  Vec3f normal;  // outward and of unit length; interpolated where the shape is smooth
  Vec3f face;    // the true surface's unit normal, to either side
  float error;   // how far `position` may be from the true surface, as any ray test sees it
};

// A few units in the last place, which the ray tests' roundings add up to.
inline constexpr float surface_rounding = 5e-7F;

// Leads from the surface to a point that is safely off it, on the side that a ray with this direction came from.
WFRT_HD inline Vec3f lift_off(const Surface& surface, Vec3f direction, float least) {
  const float height = max(max(surface.error, least), 1e-15F);
  return surface.face * (dot(surface.face, direction) > 0 ? -height : height);
}

WFRT_HD inline Index3 corners_of(const SceneView& scene, const TriangleRun& run, Index attribute, Index triangle) {
  return attribute == no_index ? Index3::all(no_index) : scene.geometry.corners[attribute + (triangle - run.first)];
}

struct Facet {
  Vec3f a, b, c;
  Vec3f normal_a, normal_b, normal_c;  // zero if it is flat

  WFRT_HD Surface surface(float u, float v) const {
    const Vec3f face = normalize(cross(b - a, c - a)), mixed = normal_a * (1 - u - v) + normal_b * u + normal_c * v;
    return {a + (b - a) * u + (c - a) * v, select(dot(mixed, mixed) > 0, normalize(mixed), face), face,
            surface_rounding * dot(abs(face), max(abs(a), max(abs(b), abs(c))))};
  }
};

WFRT_HD inline Facet facet_of(const SceneView& scene, Index index) {
  const auto& geometry = scene.geometry;
  const Triangle& triangle = geometry.triangles[index];
  const TriangleRun& run = geometry.triangle_runs[triangle.run];
  Facet facet{geometry.vertices[triangle.vertices.x], geometry.vertices[triangle.vertices.y],
              geometry.vertices[triangle.vertices.z]};
  if (const Index3 corners = corners_of(scene, run, run.normals, index); corners.x != no_index) {
    facet.normal_a = geometry.normals[corners.x];
    facet.normal_b = geometry.normals[corners.y];
    facet.normal_c = geometry.normals[corners.z];
  }
  return facet;
}

// The textures at a triangle's corners, or no_index.
WFRT_HD inline Index3 corner_textures(const SceneView& scene, Index triangle) {
  const TriangleRun& run = scene.geometry.triangle_runs[scene.geometry.triangles[triangle].run];
  return corners_of(scene, run, run.textures, triangle);
}

// Whether three textures differ in colour alone. Shading is linear in the colour, so one mixed layer then equals the
// mix of three.
WFRT_HD inline bool mix_as_colours(const SceneView& scene, Index3 textures) {
  const Texture& first = scene.texturing.textures[textures.x];
  const auto alike = [&](const Texture& other) {
    return other.plain() && other.finish == first.finish && other.colour.filter == first.colour.filter &&
           other.colour.transmit == first.colour.transmit;
  };
  return first.plain() && alike(scene.texturing.textures[textures.y]) && alike(scene.texturing.textures[textures.z]);
}

// Each of these puts `point` back on the surface, since a distance along a ray is far less exact than the surface.

WFRT_HD inline Surface sphere_surface(const Sphere& sphere, Vec3f point) {
  const Vec3f normal = normalize(point - sphere.centre), position = sphere.centre + normal * sphere.radius;
  return {position, normal, normal, surface_rounding * (dot(abs(normal), abs(position)) + 2 * sphere.radius)};
}

WFRT_HD inline Surface rod_surface(const Rod& rod, Vec3f point) {
  const float height = dot(point - rod.centre, rod.axis);
  const Vec3f radial = point - rod.centre - rod.axis * height;
  const float beyond_side = length(radial) - rod.radius, beyond_cap = std::abs(height) - rod.half_length;
  const bool on_cap = (rod.capped != 0) & (std::abs(beyond_cap) < std::abs(beyond_side));
  const Vec3f normal = select(on_cap, rod.axis * (height < 0 ? -1.0F : 1.0F), normalize(radial));
  const float error = surface_rounding * (dot(abs(normal), abs(point)) + 2 * (rod.radius + std::abs(height)));
  return {point - normal * (on_cap ? beyond_cap : beyond_side), normal, normal, error};
}

WFRT_HD inline Surface plane_surface(const Plane& plane, Vec3f point) {
  const Vec3f normal = narrow(plane.normal);
  const Vec3f position = point - normal * (dot(normal, point) - static_cast<float>(plane.distance));
  return {position, normal, normal, surface_rounding * dot(abs(normal), abs(position))};
}

// A plane's hit has a distance that is a little short.
WFRT_HD inline Vec3d exact_plane_point(const Plane& plane, const Ray& ray, double hit_distance) {
  const Vec3d origin = widen(ray.origin), direction = widen(ray.direction);
  const double t = (plane.distance - dot(plane.normal, origin)) / dot(plane.normal, direction);
  const Vec3d point = origin + direction * (std::abs(t - hit_distance) < 1e-3 * hit_distance ? t : hit_distance);
  return point - plane.normal * (dot(plane.normal, point) - plane.distance);
}

// All that can be known of a hit, in scene space.
struct SurfaceDetail : Surface {
  Skin worn;          // its own skin, completed by its instance's
  Vec3d exact_point;  // close enough to the surface to tell which side of a pattern's edge it is on
  Vec2d uv;
  Index triangle;  // no_index for other shapes
  Vec2f weights;   // the triangle's
  Vec3d group_point;
  Index instance;
  Index solid;
  bool inherits;  // its textures and their frame are the instance's
};

// Room for a surface's layers. As a union it is not cleared, which would take longer than most surfaces do.
union LayerSamples {
  WFRT_HD LayerSamples() {}
  LayerSample items[max_layer_samples];
};

// Only the Surface, and the point in the solid's group.
WFRT_OUTLINE void find_solid_surface(const SceneView& scene, const Ray& ray, const Hit& hit, SurfaceDetail& surface);
WFRT_OUTLINE void find_surface(const SceneView& scene, const Ray& ray, const Hit& hit, SurfaceDetail& surface);
// The layers of all textures that show there, for a ray with this direction. Returns their number, at most
// max_layer_samples.
WFRT_OUTLINE int sample_surface(const SceneView& scene, const SurfaceDetail& surface, Vec3f direction, bool bumps,
                                LayerSample* layers);

}  // namespace wfrt
