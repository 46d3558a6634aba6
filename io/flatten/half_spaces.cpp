#include "io/flatten/half_spaces.h"

namespace wfrt {

// The polyhedron's edges are what the other planes leave of the lines in which two planes meet.
Bounds3d bounds_within(const std::vector<PlaneModel>& planes) {
  constexpr std::size_t most_planes = 256;  // the work is cubic
  if (planes.size() < 4 || planes.size() > most_planes) return Bounds3d::everything();
  Bounds3d box;
  for (auto a = planes.begin(); a != planes.end(); ++a) {
    for (auto b = planes.begin(); b != a; ++b) {
      const Vec3d along = cross(a->normal, b->normal);
      if (dot(along, along) < 1e-14) continue;
      const Vec3d start = cross(b->normal * a->distance - a->normal * b->distance, along) / dot(along, along);
      const double slack = 1e-7 * length(start);  // keeps edges that a third plane only touches
      Interval edge;
      for (auto other = planes.begin(); other != planes.end() && edge.enter <= edge.leave; ++other) {
        if (other == a || other == b) continue;
        const double rate = dot(other->normal, along);
        edge.clip(dot(other->normal, start), std::abs(rate) < 1e-14 ? 0 : rate, -infinity, other->distance + slack);
      }
      if (!(edge.enter <= edge.leave)) continue;
      if (!std::isfinite(edge.leave - edge.enter)) return Bounds3d::everything();
      box.add(start + along * edge.enter);
      box.add(start + along * edge.leave);
    }
  }
  return box.empty() ? Bounds3d::everything() : box.padded(1e-9 * max_component(box.size()));
}

PlaneModel transformed(const PlaneModel& plane, const Affine3d& map) {
  const Vec3d normal = normalize(map.inverse().transposed(plane.normal));
  return {normal, dot(normal, map.point(plane.normal * plane.distance))};
}

}  // namespace wfrt
