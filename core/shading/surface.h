// From a hit to the surface there: where it is, which way it faces, and of what material it is.
#pragma once

#include "core/intersect/primitive.h"

namespace wfrt::inline WFRT_TARGET {

struct SurfacePoint {
  Float3 position;
  Float3 normal;            // outward and of unit length; interpolated where the shape is smooth
  Float3 geometric_normal;  // the true surface's unit normal, to either side
  Float error = 0;          // how far `position` may be from the true surface, as any ray test sees it
};

// In scene space.
struct Surface : SurfacePoint {
  UInt material = 0;           // the primitive's own, which its instance may complete
  UInt triangle = no_index;    // also of a mesh within CSG
  Float2 barycentrics;         // of that triangle
  Mask part_textures = false;  // the triangle's corners or the blob's components have textures of their own
  // Only if asked for. It is close enough to the surface to tell which side of a pattern's edge it is on.
  Double3 exact_point;
  Double3 group_point;  // the same in the primitive's group
};

// A few units in the last place, which the ray tests' roundings add up to.
inline constexpr float surface_rounding = 5e-7F;

// Leads from the surface to a point that is safely off it, on the side that a ray with this direction came from.
WFRT_INLINE Float3 ray_offset(const SurfacePoint& surface, const Float3& direction, float least) {
  const Float height = max(surface.error, max(least, 1e-15F));
  return surface.geometric_normal * select(dot(surface.geometric_normal, direction) > 0, -height, height);
}

// Where a ray that leaves a surface starts.
WFRT_INLINE Float3 offset_ray_origin(const Float3& position, const Float3& offset, const Float3& direction) {
  return position + select(dot(direction, offset) < 0, -offset, offset);
}

WFRT_HD inline Index3 corners_of(const SceneView& scene, const TriangleRun& run, Index attribute, Index triangle) {
  return attribute == no_index ? Index3::all(no_index) : scene.geometry.corners[attribute + (triangle - run.first)];
}

WFRT_HD inline const TriangleRun& run_of(const SceneView& scene, Index triangle) {
  return scene.geometry.triangle_runs[scene.geometry.triangles[triangle].run];
}

WFRT_HD_NOINLINE void find_surface(const SceneView& scene, const RayLanes& ray, const HitLanes& hit, bool exact,
                                   Mask active, Surface& surface);

// Needs the exact points.
WFRT_HD_NOINLINE Double2 surface_uv(const SceneView& scene, const HitLanes& hit, const Surface& surface, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
