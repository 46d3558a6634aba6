#pragma once

#include "core/math/vector.h"

namespace wfrt {

// Bits, so that a surface can list the kinds of ray that do not see it.
enum RayKind : std::uint32_t { direct_ray = 1, reflected_ray = 2, shadow_ray = 4, gathering_ray = 8 };

// Hits count if t_min < t < t_max. In scene space the direction has unit length; a map to another space keeps t.
template <class T>
struct BasicRay {
  Vec3<T> origin;
  T t_min = 0;
  Vec3<T> direction;
  T t_max = infinity;
  LanesLike<T, std::uint32_t> kind = direct_ray;
};
using Ray = BasicRay<float>;

// A ray in double precision, as solids are traced.
template <class Real>
struct BasicShapeRay {
  Vec3<Real> origin;
  Vec3<Real> direction;  // not of unit length
  Real t_min = 0;
  Real t_max = 0;

  WFRT_INLINE Vec3<Real> at(Real t) const { return origin + direction * t; }
};
using ShapeRay = BasicShapeRay<double>;

enum class PrimitiveKind : std::uint32_t { triangle, sphere, cylinder, solid, instance, plane };

// A kind in the top three bits, then an index into that kind's table. Of hits at one distance the least id wins.
using PrimitiveId = std::uint32_t;
inline constexpr int primitive_kind_shift = 29;
inline constexpr Index max_primitives = (1U << primitive_kind_shift) - 1;

WFRT_HD constexpr PrimitiveId primitive_id(PrimitiveKind kind, Index index) {
  return static_cast<std::uint32_t>(kind) << primitive_kind_shift | index;
}
WFRT_HD constexpr PrimitiveKind kind_of(PrimitiveId id) {
  return static_cast<PrimitiveKind>(id >> primitive_kind_shift);
}
WFRT_HD constexpr Index index_of(PrimitiveId id) { return id & max_primitives; }

template <class T>
struct BasicHit {
  using Id = LanesLike<T, std::uint32_t>;
  using Exact = LanesLike<T, double>;

  T t = infinity;
  Id primitive = no_index;
  Id instance = no_index;
  T u = 0, v = 0;  // a triangle's barycentric weights

  WFRT_INLINE MaskOf<T> found() const { return primitive != no_index; }

  // A solid keeps the rest of its double t in u, and the part of its shape in v.
  WFRT_INLINE static BasicHit on_solid(Index solid, Index instance, Exact t, Id part) {
    const T rounded = static_cast<T>(t);
    return {rounded, primitive_id(PrimitiveKind::solid, solid), instance, static_cast<T>(t - rounded),
            std::bit_cast<T>(part)};
  }
  WFRT_INLINE Exact solid_t() const { return Exact(t) + u; }
  WFRT_INLINE Id solid_part() const { return std::bit_cast<Id>(v); }

  // Of hits at one distance the least primitive wins, and then the least instance.
  WFRT_INLINE MaskOf<T> precedes(const BasicHit& other) const {
    const MaskOf<T> tied = t == other.t && other.found();
    if (none(tied)) return t < other.t;
    return t < other.t ||
           (tied && (primitive < other.primitive || (primitive == other.primitive && instance < other.instance)));
  }
};
using Hit = BasicHit<float>;

// POV-Ray's tolerances, along the ray. A shadow ray also passes over any surface that near behind another.
inline constexpr float nearest_hit = 1e-4F;
inline constexpr float nearest_blocker = 1e-3F;
inline constexpr float farthest_hit = 1e7F;

// What shadow rays must heed in a scene, or for one light.
struct ShadowNeeds {
  bool translucent = false;  // surfaces that let light pass
  bool detailed = false;     // some of them are not just one colour, or lie in instances
  bool interiors = false;    // some interiors fade light, or the light is dimmed by fog
  bool fog = false;          // or the atmosphere
  bool atmosphere = false;   // its media
  bool media = false;        // within objects
  bool photons = false;      // take the place of the light that passes their targets
};

// What a surface does to a shadow ray. A translucent one is `filtered`.
enum class Occlusion : std::uint32_t { clear, filtered, blocked };

inline namespace WFRT_TARGET {
using RayLanes = BasicRay<Float>;
using ShapeRayLanes = BasicShapeRay<Double>;
using HitLanes = BasicHit<Float>;
}  // namespace WFRT_TARGET

template <class T>
WFRT_INLINE Ray get_lane(const BasicRay<T>& ray, int lane) {
  return {get_lane(ray.origin, lane), get_lane(ray.t_min, lane), get_lane(ray.direction, lane),
          get_lane(ray.t_max, lane), get_lane(ray.kind, lane)};
}
template <class Real>
WFRT_INLINE ShapeRay get_lane(const BasicShapeRay<Real>& ray, int lane) {
  return {get_lane(ray.origin, lane), get_lane(ray.direction, lane), get_lane(ray.t_min, lane),
          get_lane(ray.t_max, lane)};
}
template <class T>
WFRT_INLINE Hit get_lane(const BasicHit<T>& hit, int lane) {
  return {get_lane(hit.t, lane), get_lane(hit.primitive, lane), get_lane(hit.instance, lane), get_lane(hit.u, lane),
          get_lane(hit.v, lane)};
}
template <class T>
WFRT_INLINE void set_lane(BasicHit<T>& target, int lane, const Hit& hit) {
  set_lane(target.t, lane, hit.t);
  set_lane(target.primitive, lane, hit.primitive);
  set_lane(target.instance, lane, hit.instance);
  set_lane(target.u, lane, hit.u);
  set_lane(target.v, lane, hit.v);
}

}  // namespace wfrt
