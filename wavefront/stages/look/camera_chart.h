#pragma once

#include "core/camera/camera_ray.h"

namespace wfrt::inline WFRT_TARGET {

// Maps what a camera sees to a square and back, as through a pinhole. A flat camera's square is its picture. Any other
// gets all directions, folded out as an octahedron. `view` is as in camera_ray.h.
class CameraChart {
 public:
  CameraChart() = default;
  explicit CameraChart(const Camera& camera)
      : axes_{camera.right, camera.up, camera.direction, narrow(camera.location)},
        inverse_(axes_.inverse()),
        flat_(camera.flat()),
        parallel_(camera.projection == Projection::orthographic) {}

  WFRT_HD bool flat() const { return flat_ || parallel_; }

  WFRT_INLINE CameraRay ray(Float2 view) const {
    if (parallel_) return {axes_.point(Float3{view.x, view.y, 0}), normalize(axes_.z)};
    if (flat_) return {axes_.offset, normalize(axes_.vector(Float3{view.x, view.y, 1}))};
    const Float z = 0.5F - abs(view.x) - abs(view.y);
    const Float2 across = select(z < 0, folded(view), view);
    return {axes_.offset, normalize(Float3{across.x, across.y, z})};
  }

  WFRT_INLINE Float2 view_of(const Float3& point) const {
    if (flat()) {
      const Float3 p = inverse_.vector(point - axes_.offset);
      return Float2{p.x, p.y} * (parallel_ ? Float(1) : 1 / p.z);
    }
    const Float3 d = point - axes_.offset;
    const Float2 across = Float2{d.x, d.y} * (0.5F / (abs(d.x) + abs(d.y) + abs(d.z)));
    return select(d.z < 0, folded(across), across);
  }

  // How far a point is along its ray.
  WFRT_INLINE Float depth_of(const Float3& point) const {
    return parallel_ ? dot(point - axes_.offset, normalize(axes_.z)) : length(point - axes_.offset);
  }

  // The square's height at a depth, in the scene's units, and how fast that grows with the depth.
  WFRT_INLINE Float height_at(Float depth) const { return parallel_ ? Float(length(axes_.y)) : depth * spread(); }
  WFRT_HD float spread() const { return parallel_ ? 0 : flat_ ? length(axes_.y) / length(axes_.z) : pi_f; }

 private:
  // Mirrors a point in the nearest side of the diamond |x| + |y| = 1/2.
  WFRT_INLINE static Float2 folded(Float2 p) {
    return {(0.5F - abs(p.y)) * select(p.x < 0, -1.0F, 1.0F), (0.5F - abs(p.x)) * select(p.y < 0, -1.0F, 1.0F)};
  }

  Affine3f axes_, inverse_;
  bool flat_ = true, parallel_ = false;
};

}  // namespace wfrt::inline WFRT_TARGET
