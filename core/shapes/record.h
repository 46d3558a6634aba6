// A shape's record is a plain struct, followed by the arrays that it names. It holds no pointers, so it can be copied
// anywhere as a run of words.
#pragma once

#include "core/shapes/shape.h"

namespace wfrt {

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

// The one interface. A shape's record derives from this and hides what it does otherwise; it always adds
//   bool hit(const ShapeUse&, const ShapeRay&, ShapeHit&) const;  the nearest with t_min < t < t_max
//   ShapeNormals normals(const ShapeUse&, Vec3d point, Index part) const;
struct ShapeRecord {
  WFRT_HD static bool contains(const ShapeUse& /*use*/, Vec3d /*point*/) { return false; }
  WFRT_HD static Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) { return {point.x, point.y}; }
};

// The parts of shapes that have two flat ends.
enum CappedPart : Index { low_cap, high_cap, first_wall };

// Keeps the nearest of the crossings that it is offered. A shape must compute each crossing's t from the ray's origin
// and direction alone: then a search from t_min = t finds exactly the ones after it.
class NearestCrossing {
 public:
  WFRT_HD NearestCrossing(const ShapeRay& whole, ShapeHit& hit) : ray(whole), hit_(hit) {}

  WFRT_HD bool wants(double t) const { return t > ray.t_min && t < ray.t_max; }
  WFRT_HD void offer(double t, Index part = 0) {
    if (!wants(t)) return;
    ray.t_max = t;
    hit_ = {t, part};
    found_ = true;
  }
  WFRT_HD bool found() const { return found_; }

  ShapeRay ray;  // ends at the nearest crossing so far

 private:
  ShapeHit& hit_;
  bool found_ = false;
};

WFRT_HD inline ShapeNormals flat_normals(Vec3d normal, double uncertainty = 0) { return {normal, normal, uncertainty}; }

// A stretch of a ray's whole line.
struct Stretch {
  double enter = -infinity;
  double leave = infinity;

  WFRT_HD bool empty() const { return !(enter <= leave); }
  WFRT_HD bool misses(const ShapeRay& ray) const { return empty() || leave <= ray.t_min || enter >= ray.t_max; }

  // Keeps the part on which start + t * rate lies between low and high.
  WFRT_HD void clip(double start, double rate, double low, double high) {
    if (rate == 0) {
      if (start < low || start > high) *this = {infinity, -infinity};
      return;
    }
    const double scale = 1 / rate, a = (low - start) * scale, b = (high - start) * scale;
    enter = max(enter, min(a, b));
    leave = min(leave, max(a, b));
  }
};

WFRT_HD inline Stretch stretch_in_box(const ShapeRay& ray, const Bounds3d& box) {
  Stretch stretch;
  stretch.clip(ray.origin.x, ray.direction.x, box.low.x, box.high.x);
  stretch.clip(ray.origin.y, ray.direction.y, box.low.y, box.high.y);
  stretch.clip(ray.origin.z, ray.direction.z, box.low.z, box.high.z);
  return stretch;
}

WFRT_HD inline Stretch stretch_in_ball(const ShapeRay& ray, Vec3d centre, double radius) {
  // Measured from the closest approach, which keeps the precision of small, distant balls.
  const Vec3d to_centre = centre - ray.origin;
  const double scale = 1 / dot(ray.direction, ray.direction);
  const double middle = dot(to_centre, ray.direction) * scale;
  const Vec3d aside = to_centre - ray.direction * middle;
  const double room = square(radius) - dot(aside, aside);
  if (!(room > 0)) return {infinity, -infinity};
  const double half = std::sqrt(room * scale);
  return {middle - half, middle + half};
}

// The hit of a convex shape that holds this stretch of the ray.
WFRT_HD inline bool first_end(const Stretch& stretch, const ShapeRay& ray, ShapeHit& hit) {
  const double t = stretch.enter > ray.t_min ? stretch.enter : stretch.leave;
  if (stretch.empty() || !(t > ray.t_min && t < ray.t_max)) return false;
  hit = {t, 0};
  return true;
}

// The share of a full turn from +x towards +z, from 0 to 1.
WFRT_HD inline double turn_about_y(Vec3d point) {
  const double turn = std::atan2(point.z, point.x) / (2 * pi);
  return turn < 0 ? turn + 1 : turn;
}

}  // namespace wfrt
