// Embree's callbacks: filters for its own triangles, and whole ray tests for the rest.
#pragma once

#include "backends/cpu_tbb/embree/embree_api.h"
#include "core/intersect/crossing_list.h"

namespace wfrt::inline WFRT_TARGET {

// A call with what its callbacks need. In Embree a ray's `id` is its lane, and its `mask` is its RayKind.
struct EmbreeQuery : EmbreeCall {
  const RayLanes& ray;  // in scene space
  // The nearest hit that is not on one of Embree's own triangles. Those are in Embree's record while they are nearest.
  HitLanes* nearest = nullptr;
  CrossingList* crossings = nullptr;

  explicit EmbreeQuery(const RayLanes& rays) : ray(rays) {}
  static EmbreeQuery& of(const void* context) {
    return static_cast<EmbreeQuery&>(*static_cast<EmbreeCall*>(const_cast<void*>(context)));
  }
};

// The primitives of one kind in one group. Its geometry's id in Embree is its kind; those of instances follow.
struct EmbreePart {
  const SceneView* scene;
  PrimitiveKind kind;
  Range range;
  // What some of its materials do. If none does, none need be looked up.
  bool hides = false, passes_light = false;

  PrimitiveId id(unsigned primitive) const { return primitive_id(kind, range.first + primitive); }
  const Material& material(unsigned primitive) const { return scene->materials[material_of(*scene, id(primitive))]; }
};
inline constexpr auto first_instance_id = static_cast<unsigned>(PrimitiveKind::instance);

inline Index instance_of(unsigned embree_id) {
  return embree_id == RTC_INVALID_GEOMETRY_ID ? no_index : embree_id - first_instance_id;
}

// Makes the geometry of a part, which must outlive it.
RTCGeometry make_embree_geometry(RTCDevice device, EmbreePart& part);

}  // namespace wfrt::inline WFRT_TARGET
