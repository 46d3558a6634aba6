// A shape's record is a plain struct, followed by the arrays that it names. It holds no pointers, so it can be copied
// anywhere as a run of words. Points, rays and normals are in the shape's own space.
#pragma once

#include "core/math/bounds.h"
#include "core/scene/ray.h"
#include "core/scene/shape_records.h"

namespace wfrt {

struct SceneView;

template <class T>
struct RecordArray {
  Index offset = 0;  // in words from the start of the record
  Index count = 0;
};

// `record` must be the one in the tables, not a copy of it.
template <class Record, class T>
WFRT_HD inline Span<T> items_of(const Record& record, RecordArray<T> array) {
  return {reinterpret_cast<const T*>(reinterpret_cast<const ShapeWord*>(&record) + array.offset), array.count};
}

// A point this near to a flat face is inside, so that rounding does not decide between coincident faces in CSG.
inline constexpr double face_tolerance = 1e-10;

struct ShapeUse {
  const SceneView& scene;
  std::uint16_t flags;

  WFRT_HD bool capped() const { return (flags & open_shape) == 0; }
};

// The parts of shapes that have two flat ends.
enum CappedPart : Index { low_cap, high_cap, first_wall };

// Outward normals of any length. They differ where shading is smoothed.
template <class Real>
struct BasicShapeNormals {
  Vec3<Real> shading;
  Vec3<Real> geometric;
  Real uncertainty = 0;  // how far the hit may be from the true surface, for shapes that are found by marching
};

template <class Real = double>
WFRT_INLINE BasicShapeNormals<Real> flat_normals(const Vec3<Real>& normal, std::type_identity_t<Real> uncertainty = 0) {
  return {normal, normal, uncertainty};
}

// An interval of t on a ray's whole line.
template <class Real>
struct BasicInterval {
  Real enter = -infinity;
  Real leave = infinity;

  WFRT_INLINE MaskOf<Real> meets(const BasicShapeRay<Real>& ray) const {
    return enter <= leave && leave > ray.t_min && enter <= ray.t_max;
  }
  // Where a search for crossings starts. A root found from there is rounded differently than from further back, so it
  // starts a little past t_min, lest a ray that goes on from a crossing finds it again.
  WFRT_INLINE Real search_start(const BasicShapeRay<Real>& ray) const { return max(enter, ray.t_min * (1 + 1e-9)); }
  WFRT_INLINE MaskOf<Real> misses(const BasicShapeRay<Real>& ray) const { return !meets(ray); }

  // Keeps the part on which start + t * rate lies between low and high.
  WFRT_INLINE void clip(Real start, Real rate, Real low, Real high) {
    const Real scale = 1 / rate;
    Real a = (low - start) * scale, b = (high - start) * scale;
    const MaskOf<Real> level = rate == 0;
    if (any(level)) {
      a = select(level, select(start < low || start > high, Real(infinity), Real(-infinity)), a);
      b = select(level, Real(infinity), b);
      leave = select(level && a > 0, Real(-infinity), leave);
    }
    enter = max(enter, min(a, b));
    leave = min(leave, max(a, b));
  }
};
using Interval = BasicInterval<double>;

template <class Real>
WFRT_INLINE BasicInterval<Real> interval_in_box(const BasicShapeRay<Real>& ray, const Bounds3d& box) {
  BasicInterval<Real> interval;
  interval.clip(ray.origin.x, ray.direction.x, box.low.x, box.high.x);
  interval.clip(ray.origin.y, ray.direction.y, box.low.y, box.high.y);
  interval.clip(ray.origin.z, ray.direction.z, box.low.z, box.high.z);
  return interval;
}

template <class Real>
WFRT_INLINE BasicInterval<Real> interval_in_sphere(const BasicShapeRay<Real>& ray, Vec3d centre, double radius) {
  // Measured from the closest approach, which keeps the precision of small, distant spheres.
  const Vec3<Real> to_centre = centre - ray.origin;
  const Real scale = 1 / dot(ray.direction, ray.direction);
  const Real middle = dot(to_centre, ray.direction) * scale;
  const Vec3<Real> aside = to_centre - ray.direction * middle;
  const Real room = square(radius) - dot(aside, aside);
  const MaskOf<Real> meets = room > 0;
  if (none(meets)) return {infinity, -infinity};
  const Real half = select(meets, sqrt(room * scale), Real(-infinity));
  return {middle - half, middle + half};
}

// The share of a full turn from +x towards +z, from 0 to 1.
WFRT_HD inline double turn_about_y(Vec3d point) {
  const double turn = atan2(point.z, point.x) / (2 * pi);
  return turn < 0 ? turn + 1 : turn;
}

inline namespace WFRT_TARGET {

using ShapeNormals = BasicShapeNormals<Double>;
using IntervalLanes = BasicInterval<Double>;

// A shape that is traced over lanes derives from this, hides what it does otherwise, and adds
//   template <class Crossings> void intersect(const ShapeUse&, Crossings&) const;
//   ShapeNormals normals(const ShapeUse&, const Double3& point, UInt part, Mask active) const;
//
// `intersect` offers every crossing of the surface, in any order; nearer ones first save work. Crossings has
//   ray, active           which shrink as crossings are accepted
//   wants(t)              the active lanes whose ray holds t
//   offer(t, part, lanes)
struct LaneShape {
  WFRT_HD static Mask contains(const ShapeUse& /*use*/, const Double3& /*point*/, Mask /*active*/) { return false; }
  WFRT_HD static Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) { return {point.x, point.y}; }
};

}  // namespace WFRT_TARGET
}  // namespace wfrt
