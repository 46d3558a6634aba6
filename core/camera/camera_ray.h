// Camera rays. `view` runs from -1/2 to 1/2 across the picture, to the right and upwards. `lens` is a point of the unit
// disc.
#pragma once

#include "core/math/sampling.h"
#include "core/scene/scene.h"

namespace wfrt::inline WFRT_TARGET {

struct CameraRay {
  Float3 origin;
  Float3 direction;  // of any length; zero where the projection leaves the picture blank
};

// For perspective and orthographic cameras.
class FlatCamera {
 public:
  WFRT_HD explicit FlatCamera(const Camera& camera)
      : location_(narrow(camera.location)),
        direction_(camera.direction),
        right_(camera.right),
        up_(camera.up),
        perspective_(camera.projection == Projection::perspective),
        blurred_(camera.blurred()),
        reach_(camera.focus_distance / length(camera.direction)),
        // A bokeh shows these axes, which are POV-Ray's.
        lens_x_(normalize(cross(up_, direction_)) * camera.lens_radius),
        lens_y_(cross(lens_x_, normalize(direction_))) {}

  WFRT_INLINE CameraRay ray(Float2 view, Float2 lens) const {
    const Float3 aside = right_ * view.x + up_ * view.y;
    return through_lens(
        perspective_ ? CameraRay{location_, direction_ + aside} : CameraRay{location_ + aside, direction_}, lens);
  }

  // Moves a pinhole's ray to start on the lens and to cross its old self in the plane of focus.
  WFRT_INLINE CameraRay through_lens(const CameraRay& ray, Float2 lens) const {
    if (!blurred_) return ray;
    const Float3 shift = lens_x_ * lens.x + lens_y_ * lens.y;
    return {ray.origin + shift, ray.direction * reach_ - shift};
  }

 private:
  Vec3f location_, direction_, right_, up_;
  bool perspective_, blurred_;
  float reach_;
  Vec3f lens_x_, lens_y_;
};

// For every camera.
WFRT_HD_NOINLINE CameraRay camera_ray(const SceneView& scene, Float2 view, Float2 lens, Mask active);
// A random point of a lens that has a bokeh pigment, to use in place of one of the disc.
WFRT_HD_NOINLINE Float2 sample_bokeh(const SceneView& scene, UInt seed, Mask active);

}  // namespace wfrt::inline WFRT_TARGET
