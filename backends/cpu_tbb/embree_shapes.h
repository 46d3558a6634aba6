// Embree's callbacks: filters for its own triangles, and whole ray tests for the rest.
#pragma once

#include "backends/cpu_tbb/embree_api.h"
#include "core/primitive.h"

namespace wfrt {

// The primitives of one kind in one group. Its geometry's id in Embree is its kind; those of instances follow.
struct EmbreePart {
  const SceneView* scene;
  PrimitiveKind kind;
  Range range;
  // What some of its skins do. If none does, none need be looked up.
  bool hides = false, passes_light = false;

  PrimitiveId id(unsigned primitive) const { return primitive_id(kind, range.first + primitive); }
  const Skin& skin(unsigned primitive) const { return scene->skins[skin_of(*scene, id(primitive))]; }
};
inline constexpr auto first_instance_id = static_cast<unsigned>(PrimitiveKind::instance);

// Makes the geometry of a part, which must outlive it.
RTCGeometry make_embree_geometry(RTCDevice device, EmbreePart& part);

}  // namespace wfrt
