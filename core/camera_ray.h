// Camera rays. `view` runs from -1/2 to 1/2 across the picture, to the right and upwards.
#pragma once

#include "core/random.h"
#include "core/scene.h"

namespace wfrt {

struct ViewRay {
  Vec3f origin;
  Vec3f direction;  // of any length; zero where the projection leaves the picture blank
};

// Whether FlatCamera serves the camera.
WFRT_HD inline bool is_flat(const Camera& camera) {
  return (camera.projection == Projection::perspective || camera.projection == Projection::orthographic) &&
         camera.normal == no_index && camera.bokeh == no_index;
}

// For perspective and orthographic cameras. `lens` is a point of the unit disc.
class FlatCamera {
 public:
  WFRT_HD explicit FlatCamera(const Camera& camera)
      : location_(narrow(camera.location)),
        direction_(camera.direction),
        right_(camera.right),
        up_(camera.up),
        spread_(camera.projection == Projection::perspective ? 1 : 0),
        reach_(camera.focus_distance / length(camera.direction)) {
    if (camera.lens_radius == 0 || camera.blur_samples == 0) {
      reach_ = 1;
    } else {
      // A bokeh shows these axes, which are POV-Ray's.
      lens_x_ = normalize(cross(up_, direction_)) * camera.lens_radius;
      lens_y_ = cross(lens_x_, normalize(direction_));
    }
  }

  WFRT_HD ViewRay ray(Vec2f view, Vec2f lens) const {
    const Vec3f aside = right_ * view.x + up_ * view.y;
    return through_lens({location_ + aside * (1 - spread_), direction_ + aside * spread_}, lens);
  }

  // Moves a pinhole's ray to start on the lens and to cross its old self in the plane of focus.
  WFRT_HD ViewRay through_lens(const ViewRay& ray, Vec2f lens) const {
    const Vec3f shift = lens_x_ * lens.x + lens_y_ * lens.y;
    return {ray.origin + shift, ray.direction * reach_ - shift};
  }

 private:
  Vec3f location_, direction_, right_, up_, lens_x_, lens_y_;
  float spread_, reach_;
};

// For every camera.
WFRT_OUTLINE ViewRay view_ray(const SceneView& scene, Vec2f view, Vec2f lens);
// A random point of a lens that has a bokeh pigment, to use in place of one of the disc.
WFRT_OUTLINE Vec2f bokeh_point(const SceneView& scene, Seed seed);

}  // namespace wfrt
