// From a hit to the surface there: where it is, which way it faces, and what it wears.
#pragma once

#include "core/primitive.h"

namespace wfrt {

struct Surface {
  Vec3f position;
  Vec3f normal;  // outward and of unit length; interpolated where the shape is smooth
  Vec3f face;    // the true surface's unit normal, to either side
  float error;   // how far `position` may be from the true surface, as any ray test sees it
  Index skin;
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

// What the hits on one triangle have in common.
struct Facet {
  Vec3f corner, edge_u, edge_v;
  Surface flat;
  bool smooth;
  Vec3f normals[3];

  WFRT_HD Facet(const SceneView& scene, Index index) {
    const auto& geometry = scene.geometry;
    const Triangle& triangle = geometry.triangles[index];
    const TriangleRun& run = geometry.triangle_runs[triangle.run];
    const Vec3f a = geometry.vertices[triangle.vertices.x], b = geometry.vertices[triangle.vertices.y],
                c = geometry.vertices[triangle.vertices.z];
    corner = a;
    edge_u = b - a;
    edge_v = c - a;
    const Vec3f face = normalize(cross(edge_u, edge_v));
    flat = {a, face, face, surface_rounding * dot(abs(face), max(abs(a), max(abs(b), abs(c)))), run.skin};
    const Index3 corners = corners_of(scene, run, run.normals, index);
    smooth = corners.x != no_index;
    normals[0] = smooth ? geometry.normals[corners.x] : face;
    normals[1] = smooth ? geometry.normals[corners.y] : face;
    normals[2] = smooth ? geometry.normals[corners.z] : face;
  }

  WFRT_HD Surface flat_at(float u, float v) const {
    return {corner + edge_u * u + edge_v * v, flat.face, flat.face, flat.error, flat.skin};
  }

  WFRT_HD Surface smooth_at(float u, float v) const {
    Surface surface = flat_at(u, v);
    surface.normal = normalize(normals[0] * (1 - u - v) + normals[1] * u + normals[2] * v);
    return surface;
  }
};

WFRT_HD inline Surface triangle_surface(const SceneView& scene, Index index, float u, float v) {
  Facet facet(scene, index);
  return facet.smooth ? facet.smooth_at(u, v) : facet.flat_at(u, v);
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

WFRT_HD inline Surface sphere_surface(const Sphere& sphere, Index skin, Vec3f point) {
  const Vec3f normal = normalize(point - sphere.centre), position = sphere.centre + normal * sphere.radius;
  return {position, normal, normal, surface_rounding * (dot(abs(normal), abs(position)) + 2 * sphere.radius), skin};
}

WFRT_HD inline Surface rod_surface(const Rod& rod, Vec3f point) {
  const float height = dot(point - rod.centre, rod.axis);
  const Vec3f radial = point - rod.centre - rod.axis * height;
  const float beyond_side = length(radial) - rod.radius, beyond_cap = std::abs(height) - rod.half_length;
  const bool on_cap = (rod.capped != 0) & (std::abs(beyond_cap) < std::abs(beyond_side));
  const Vec3f normal = select(on_cap, rod.axis * (height < 0 ? -1.0F : 1.0F), normalize(radial));
  const float error = surface_rounding * (dot(abs(normal), abs(point)) + 2 * (rod.radius + std::abs(height)));
  return {point - normal * (on_cap ? beyond_cap : beyond_side), normal, normal, error, rod.skin};
}

WFRT_HD inline Surface plane_surface(Vec3f normal, float distance, Index skin, Vec3f point) {
  const Vec3f position = point - normal * (dot(normal, point) - distance);
  return {position, normal, normal, surface_rounding * dot(abs(normal), abs(position)), skin};
}

// For the primitives of Form::lean, in their group's space.
WFRT_HD inline Surface simple_surface(const SceneView& scene, const Ray& ray, const Hit& hit) {
  const auto& geometry = scene.geometry;
  const Index index = index_of(hit.primitive);
  const Vec3f point = ray.origin + ray.direction * hit.t;
  switch (kind_of(hit.primitive)) {
    case PrimitiveKind::triangle: return triangle_surface(scene, index, hit.u, hit.v);
    case PrimitiveKind::sphere: return sphere_surface(geometry.spheres[index], geometry.sphere_skins[index], point);
    case PrimitiveKind::rod: return rod_surface(geometry.rods[index], point);
    default: {
      const Plane& plane = geometry.planes[index];
      return plane_surface(narrow(plane.normal), static_cast<float>(plane.distance), plane.skin, point);
    }
  }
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

WFRT_OUTLINE void find_surface(const SceneView& scene, const Ray& ray, const Hit& hit, SurfaceDetail& surface);
// The layers of all textures that show there, for a ray with this direction. Returns their number, at most
// max_layer_samples.
WFRT_OUTLINE int sample_surface(const SceneView& scene, const SurfaceDetail& surface, Vec3f direction, bool bumps,
                                LayerSample* layers);

}  // namespace wfrt
