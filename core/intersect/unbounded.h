// The primitives that no accelerator holds, and that every ray tests: planes, and solids without bounds.
#pragma once

#include "core/intersect/primitive.h"
#include "core/intersect/solid.h"

namespace wfrt::inline WFRT_TARGET {

WFRT_INLINE Mask sees(const SceneView& scene, Index material, const RayLanes& ray) {
  return !has_flag(ray.kind, scene.materials[material].hidden_from);
}

// The hit's t is the ray's t_max where there is none.
WFRT_INLINE HitLanes nearest_plane(const SceneView& scene, const RayLanes& ray) {
  HitLanes nearest{.t = ray.t_max};
  for (Index i = 0; i < scene.geometry.planes.size(); ++i) {
    if (i == scene.settings.look.hidden_plane) continue;
    const Plane& plane = scene.geometry.planes[i];
    const Float t = plane_distance(plane, ray);
    const Mask nearer = t < nearest.t && sees(scene, plane.material, ray);
    nearest.t = select(nearer, t, nearest.t);
    nearest.primitive = select(nearer, UInt(primitive_id(PrimitiveKind::plane, i)), nearest.primitive);
  }
  return nearest;
}

// These cost more than planes, so they are best tested last, when rays are short.
WFRT_INLINE void intersect_unbounded_solids(const SceneView& scene, const RayLanes& ray, Mask active,
                                            HitLanes& nearest) {
  if constexpr (compiled_with(feature::simple_solids)) {
    for (const Index solid : scene.geometry.unbounded_solids) {
      const Mask lanes = active && sees(scene, scene.geometry.solids[solid].material, ray);
      if (any(lanes)) intersect_solid(scene, solid, no_index, ray, lanes, nearest);
    }
  }
}

// The next two give the active lanes that are blocked, and add translucent surfaces to `crossings`.

WFRT_INLINE Mask occlude_by_planes(const SceneView& scene, const RayLanes& ray, Mask active, CrossingList* crossings) {
  Mask blocked = false;
  for (Index i = 0; i < scene.geometry.planes.size(); ++i) {
    if (i == scene.settings.look.hidden_plane) continue;
    const Plane& plane = scene.geometry.planes[i];
    const Occlusion occlusion = occlusion_by(scene, scene.materials[plane.material]);
    const Float t = plane_distance(plane, ray);
    const Mask meets = active && t < ray.t_max;
    if (occlusion == Occlusion::blocked) blocked |= meets;
    if (compiled_with(feature::translucent_shadows) && occlusion == Occlusion::filtered && any(meets))
      crossings->add({.t = t, .primitive = primitive_id(PrimitiveKind::plane, i)}, meets);
  }
  return blocked;
}

WFRT_INLINE Mask occlude_by_unbounded_solids(const SceneView& scene, const RayLanes& ray, Mask active,
                                             CrossingList* crossings) {
  Mask blocked = false;
  if constexpr (compiled_with(feature::simple_solids)) {
    for (const Index solid : scene.geometry.unbounded_solids) {
      if (none(active && !blocked)) break;
      const Occlusion occlusion = occlusion_by(scene, scene.materials[scene.geometry.solids[solid].material]);
      blocked |= occlude_by_solid(scene, solid, no_index, occlusion, ray, active && !blocked, crossings);
    }
  }
  return blocked;
}

}  // namespace wfrt::inline WFRT_TARGET
