// Finds, as SIMD, the rays of a packet that cannot cross a simple solid. Most that reach its box cannot, and the exact
// test takes them one by one.
#pragma once

#include <optional>

#include "core/csg.h"
#include "core/shapes/visit.h"
#include "wavefront/queue.h"

namespace wfrt {

// A convex body in a shape's space: a box, cut by a ball or by a cylinder about one axis.
struct Hull {
  Bounds3d box{Vec3d::all(-infinity), Vec3d::all(infinity)};
  Vec3d round;  // 1 for the axes that count towards the radius
  double radius = 1;

  Hull grown(double share) const {
    const Vec3d reach = max(abs(box.low), abs(box.high)), margin = min(reach, Vec3d::all(1e300)) * share;
    return {{box.low - margin, box.high + margin}, round, radius * (1 + share)};
  }
  double spread(Vec3d point) const { return dot(point * round, point); }
  std::uint32_t holds(Vec3d point) const {
    return mask_of(largest(max(box.low - point, point - box.high)) < 0) & mask_of(spread(point) < square(radius));
  }
};

class SolidScreen {
 public:
  static std::optional<SolidScreen> of(const SceneView& scene, const Solid& solid) {
    const Hull nothing{.radius = 0};
    switch (solid.shape.kind) {
      case ShapeKind::box: {
        const Hull box{record_of<BoxShape>(scene, solid.shape).box};
        return SolidScreen(solid, solid.to_shape, box, box);
      }
      case ShapeKind::sphere: {
        const Hull ball{.round = {1, 1, 1}, .radius = std::abs(record_of<SphereShape>(scene, solid.shape).radius)};
        return SolidScreen(solid, solid.to_shape, ball, ball);
      }
      case ShapeKind::cone: {
        const auto& cone = record_of<ConeShape>(scene, solid.shape);
        const Bounds3d slab{{-infinity, -infinity, 0}, {infinity, infinity, 1}};
        const double low = cone.radius, high = cone.radius + cone.flare;
        return SolidScreen(solid, solid.to_shape, {slab, {1, 1, 0}, max(std::abs(low), std::abs(high))},
                           {slab, {1, 1, 0}, max(min(low, high), 0.0)});
      }
      case ShapeKind::torus: {
        const auto& torus = record_of<TorusShape>(scene, solid.shape);
        const double major = std::abs(torus.major), minor = std::abs(torus.minor);
        const Bounds3d slab{{-infinity, -minor, -infinity}, {infinity, minor, infinity}};
        return SolidScreen(solid, solid.to_shape, {slab, {1, 0, 1}, major + minor},
                           {.round = {1, 0, 1}, .radius = max(major - minor, 0.0)});
      }
      case ShapeKind::plane: {
        const auto& plane = record_of<PlaneShape>(scene, solid.shape);
        const Vec3d normal = plane.normal;
        // A slab about a height of 1, since margins are relative.
        const Affine3d to_height{{normal.x, 0, 0}, {normal.y, 0, 0}, {normal.z, 0, 0}, {1 - plane.distance, 0, 0}};
        return SolidScreen(solid, solid.to_shape.then(to_height), {{{1, -1, -1}, {1, 1, 1}}}, nothing);
      }
      default: return std::nullopt;
    }
  }

  // A mask. It has no branches.
  std::uint32_t may_cross(const Ray& ray) const {
    Vec3d origin = widen(ray.origin), direction = widen(ray.direction);
    double enter = ray.t_min, leave = min(ray.t_max, 1e30F) * (1 + margin);
    const auto clip = [&](const Bounds3d& box) {
      const auto steep = [](double d) { return 1 / (std::abs(d) < 1e-100 ? 1e-100 : d); };
      const Vec3d scale{steep(direction.x), steep(direction.y), steep(direction.z)};
      const Vec3d a = (box.low - origin) * scale, b = (box.high - origin) * scale;
      enter = max(enter, largest(min(a, b)));
      leave = min(leave, smallest(max(a, b)));
    };
    clip(kept_);
    origin = to_shape_.point(origin);
    direction = to_shape_.vector(direction);
    const std::uint32_t within = inner_.holds(origin + direction * enter) & inner_.holds(origin + direction * leave);
    clip(outer_.box);
    const double closest = -dot(origin * outer_.round, direction) / max(outer_.spread(direction), 1e-300);
    const double spread = outer_.spread(origin + direction * min(max(closest, enter), leave));
    return ~within & mask_of(enter <= leave) & mask_of(spread <= square(outer_.radius));
  }

 private:
  static constexpr double margin = 1e-5;  // far above any rounding of the exact test

  // The surface lies within `outer`, and not within `inner`.
  SolidScreen(const Solid& solid, const Affine3d& to_shape, const Hull& outer, const Hull& inner)
      : kept_(solid.node == no_index ? Hull{}.box : widen(kept_bounds(solid, 2))),
        to_shape_(to_shape),
        outer_(outer.grown(margin)),
        inner_(inner.grown(-margin)) {}

  Bounds3d kept_;
  Affine3d to_shape_;
  Hull outer_, inner_;
};

}  // namespace wfrt
