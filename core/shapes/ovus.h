#pragma once

#include "core/shapes/sphere.h"
#include "core/shapes/torus.h"

namespace wfrt {

// An egg: a sphere about the origin, a second about that one's top, and between them the spindle of a torus that
// touches both.
struct OvusShape : ShapeRecord {
  enum Part : Index { bottom, top, side };

  double bottom_radius, top_radius;
  TorusShape spindle;
  double spindle_height;       // of the torus's centre
  double side_low, side_high;  // the heights between which the spindle is the surface

  WFRT_OUTLINE bool hit(const ShapeUse& /*use*/, const ShapeRay& ray, ShapeHit& hit) const {
    NearestCrossing nearest(ray, hit);
    const auto offer = [&](double t, Part part) {
      if (part_at(ray.at(t).y) == part) nearest.offer(t, part);
    };
    for (Index part = bottom; part <= top; ++part) {
      const Stretch ball = stretch_in_ball(ray, centre_of(part, {}), radius_of(part));
      offer(ball.enter, static_cast<Part>(part));
      offer(ball.leave, static_cast<Part>(part));
    }
    ShapeRay lowered = ray;
    lowered.origin.y -= spindle_height;
    spindle.for_each_crossing(lowered, [&](double t) {
      // The torus's outer sheet lies outside the sphere through the spindle's tips.
      const Vec3d p = lowered.at(t);
      if (dot(p, p) < square(spindle.minor) - square(spindle.major)) offer(t, side);
      return false;
    });
    return nearest.found();
  }
  WFRT_HD bool contains(const ShapeUse& /*use*/, Vec3d point) const {
    const Part part = part_at(point.y);
    return length(point - centre_of(part, point)) < radius_of(part);
  }
  WFRT_HD ShapeNormals normals(const ShapeUse& /*use*/, Vec3d point, Index part) const {
    return flat_normals(point - centre_of(part, point));
  }
  WFRT_HD Vec2d uv(const ShapeUse& /*use*/, Vec3d point, Index /*part*/) const {
    return spherical_uv(point - Vec3d{0, bottom_radius * top_radius / (2 * bottom_radius), 0});
  }

 private:
  WFRT_HD Part part_at(double y) const { return y < side_low ? bottom : y > side_high ? top : side; }
  WFRT_HD double radius_of(Index part) const {
    return part == side ? spindle.minor : part == top ? top_radius : bottom_radius;
  }
  // Of the part's curvature along a meridian.
  WFRT_HD Vec3d centre_of(Index part, Vec3d p) const {
    if (part != side) return {0, part == top ? bottom_radius : 0, 0};
    return Vec3d{0, spindle_height, 0} - normalize(Vec3d{p.x, 0, p.z}) * spindle.major;
  }
};

}  // namespace wfrt
