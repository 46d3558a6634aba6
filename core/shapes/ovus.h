#pragma once

#include "core/shapes/sphere.h"
#include "core/shapes/torus.h"

namespace wfrt::inline WFRT_TARGET {

// An egg: a sphere about the origin, a second about that one's top, and between them the spindle of a torus that
// touches both.
struct OvusShape : LaneShape {
  enum Part : Index { bottom, top, side };

  double bottom_radius, top_radius;
  TorusShape spindle;
  double spindle_height;       // of the torus's centre
  double side_low, side_high;  // the heights between which the spindle is the surface

  template <class Crossings>
  WFRT_HD void intersect(const ShapeUse& /*use*/, Crossings& crossings) const {
    const auto offer = [&](Double t, Index part, Mask lanes) {
      crossings.offer(t, part, lanes && part_at(crossings.ray.at(t).y) == part);
    };
    for (Index part = bottom; part <= top; ++part) {
      const IntervalLanes ball = interval_in_sphere(crossings.ray, {0, part == top ? bottom_radius : 0, 0},
                                                    part == top ? top_radius : bottom_radius);
      offer(ball.enter, part, true);
      offer(ball.leave, part, true);
    }
    ShapeRayLanes lowered = crossings.ray;
    lowered.origin.y -= spindle_height;
    spindle.for_each_crossing(lowered, crossings.active, [&](Double t, Mask lanes) {
      // The torus's outer sheet lies outside the sphere through the spindle's tips.
      const Double3 p = lowered.at(t);
      offer(t, side, lanes && dot(p, p) < square(spindle.minor) - square(spindle.major));
      return Mask(false);
    });
  }
  WFRT_HD Mask contains(const ShapeUse& /*use*/, const Double3& point, Mask /*active*/) const {
    const UInt part = part_at(point.y);
    return length(point - centre_of(part, point)) <
           select(part == side, spindle.minor, select(part == top, top_radius, bottom_radius));
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, const Double3& point, UInt part, Mask /*active*/) const {
    return flat_normals(point - centre_of(part, point));
  }
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) const {
    return spherical_uv(point - Vec3d{0, top_radius / 2, 0});
  }

 private:
  WFRT_HD UInt part_at(Double y) const {
    return select(y < side_low, UInt(bottom), select(y > side_high, UInt(top), UInt(side)));
  }
  // Of the part's curvature along a meridian.
  WFRT_HD Double3 centre_of(UInt part, const Double3& p) const {
    return select(part == side, Vec3d{0, spindle_height, 0} - normalize(Double3{p.x, 0, p.z}) * spindle.major,
                  Double3{0, select(part == top, bottom_radius, 0.0), 0});
  }
};

}  // namespace wfrt::inline WFRT_TARGET
