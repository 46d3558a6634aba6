#pragma once

#include "core/vector.h"

namespace wfrt {

// Bits, so that a surface can list the kinds of ray that do not see it.
enum RayKind : std::uint32_t { direct_ray = 1, reflected_ray = 2, shadow_ray = 4, gathering_ray = 8 };

// Hits count if t_min < t < t_max. In scene space the direction has unit length; a map to another space keeps t.
struct Ray {
  Vec3f origin;
  float t_min = 0;
  Vec3f direction;
  float t_max = infinity;
  std::uint32_t kind = direct_ray;
};

// A ray in a shape's own space.
struct ShapeRay {
  Vec3d origin;
  Vec3d direction;  // not of unit length
  double t_min = 0;
  double t_max = 0;

  WFRT_HD Vec3d at(double t) const { return origin + direction * t; }
};

enum class PrimitiveKind : std::uint32_t { triangle, sphere, rod, solid, instance, plane };

// A kind in the top three bits, then an index into that kind's table. Of hits at one distance the least id wins.
using PrimitiveId = std::uint32_t;
inline constexpr Index max_primitives = (1U << 29) - 1;

WFRT_HD constexpr PrimitiveId primitive_id(PrimitiveKind kind, Index index) {
  return static_cast<std::uint32_t>(kind) << 29 | index;
}
WFRT_HD constexpr PrimitiveKind kind_of(PrimitiveId id) { return static_cast<PrimitiveKind>(id >> 29); }
WFRT_HD constexpr Index index_of(PrimitiveId id) { return id & max_primitives; }

struct Hit {
  float t = infinity;
  PrimitiveId primitive = no_index;
  Index instance = no_index;
  // A triangle's barycentric weights. A solid keeps the rest of its double t in u and the bits of its part in v.
  float u = 0, v = 0;

  WFRT_HD bool found() const { return primitive != no_index; }
};

// What lies on a shadow ray. `filtered` means translucent surfaces only, which the shadow stage then visits in order.
enum class Occlusion : std::uint32_t { clear, filtered, blocked };

}  // namespace wfrt
