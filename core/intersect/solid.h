// Rays against solids: shapes under a transform, perhaps within a CSG tree. Rays are in the space of the solid's group.
#pragma once

#include "core/intersect/crossing_list.h"
#include "core/intersect/solid_filter.h"
#include "core/scene/scene.h"

namespace wfrt::inline WFRT_TARGET {

// What is wanted of a solid's crossings, and what was found.
struct SolidQuery {
  enum class Wanted { nearest, any, all };

  Wanted wanted = Wanted::nearest;
  CrossingList* list = nullptr;  // takes them all
  Index instance = no_index;     // as the list names it
  Mask found = false;            // with `t` and `part`, for the nearest or any
  Double t = 0;
  UInt part = 0;
};

// Looks at the crossings with t_min < t < t_max that the solid's CSG tree keeps.
WFRT_HD_NOINLINE void intersect_solid(const SceneView& scene, Index solid, const ShapeRayLanes& ray, Mask active,
                                      SolidQuery& query);

WFRT_INLINE ShapeRayLanes in_doubles(const RayLanes& ray) {
  // The slack admits hits that round to t_max, among which the caller picks by id.
  constexpr double slack = 1 + 1e-7;
  return {widen(ray.origin), widen(ray.direction), Double(ray.t_min), Double(ray.t_max) * slack};
}

// What single precision tells of whether there are such crossings. Only a GPU asks: a CPU is fast at doubles.
WFRT_INLINE Verdict foresee_crossing(const SceneView& scene, Index solid, const RayLanes& ray) {
  if (lane_count > 1 || scene.rounded_solids.empty()) return Verdict::doubt();
  return filter_solid(scene, solid, get_lane(ray, 0));
}

// Replaces `nearest` where the solid precedes it. The ray ends at nearest.t.
WFRT_INLINE Mask intersect_solid(const SceneView& scene, Index solid, Index instance, RayLanes ray, Mask active,
                                 HitLanes& nearest) {
  ray.t_max = nearest.t;
  if (!foresee_crossing(scene, solid, ray).possibly) return false;
  SolidQuery query;
  intersect_solid(scene, solid, in_doubles(ray), active, query);
  if (none(query.found)) return false;
  const HitLanes hit = HitLanes::on_solid(solid, instance, query.t, query.part);
  const Mask nearer = query.found && hit.precedes(nearest);
  assign_where(nearer, nearest, hit);
  return nearer;
}

// The lanes that an opaque solid blocks. A translucent one adds to `crossings`.
WFRT_INLINE Mask occlude_by_solid(const SceneView& scene, Index solid, Index instance, Occlusion occlusion,
                                  const RayLanes& ray, Mask active, CrossingList* crossings) {
  if (occlusion == Occlusion::clear) return false;
  const Verdict crosses = foresee_crossing(scene, solid, ray);
  if (!crosses.possibly) return false;
  if (crosses.surely && occlusion == Occlusion::blocked) return active;
  SolidQuery query{.wanted = occlusion == Occlusion::blocked ? SolidQuery::Wanted::any : SolidQuery::Wanted::all,
                   .list = crossings,
                   .instance = instance};
  intersect_solid(scene, solid, in_doubles(ray), active, query);
  return query.found;
}

// The distance to the nearest surface of a CSG tree, or infinity.
WFRT_HD_NOINLINE Float distance_to_tree(const SceneView& scene, Index root, const RayLanes& ray, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
