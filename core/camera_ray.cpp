#include "core/camera_ray.h"

namespace wfrt {
namespace {

// The direction at `angle` from the view's axis, towards (p, q) of the picture.
WFRT_HD inline Vec3f off_axis(const Affine3f& frame, float p, float q, float angle) {
  const float scale = std::sin(angle) / max(std::sqrt(p * p + q * q), 1e-20F);
  return frame.vector({p * scale, q * scale, std::cos(angle)});
}

WFRT_HD inline ViewRay curved_view_ray(const Camera& camera, Vec2f view) {
  const Vec3f origin = narrow(camera.location);
  const Affine3f frame{normalize(camera.right), normalize(camera.up), normalize(camera.direction), {}};
  const float width = length(camera.right), height = length(camera.up);
  const float a = view.x * radians(camera.angle), b = view.y * radians(camera.angle);
  const float p = 2 * view.x * width, q = 2 * view.y * height, radius = std::sqrt(p * p + q * q);
  switch (camera.projection) {
    case Projection::fisheye:
      return {origin, radius > 1 ? Vec3f{} : off_axis(frame, p, q, radius * radians(camera.angle) / 2)};
    case Projection::omnimax: {
      // The lens's polynomial is from Max, "Computer Graphics Distortion for IMAX and OMNIMAX Projection".
      // The lens's circle touches the picture's top, and is as large as lets the dome, which is this wide, fit.
      const float aspect = width / height, scale = 1 / min(aspect, 1.2835F);
      const float x = 2 * view.x * aspect * scale, y = 2 * view.y * scale + max(1 - scale, 0.0F), r2 = x * x + y * y;
      const Vec3f direction = off_axis(frame, x, y, std::sqrt(r2) * (1.411269F + r2 * (-0.094389F + r2 * 0.25674F)));
      const bool below_dome = dot(direction, frame.y) < -dot(direction, frame.z) && y < 0;
      return {origin, r2 > 1 || below_dome ? Vec3f{} : direction};
    }
    case Projection::ultra_wide_angle: {
      const float rise = b * height / width;
      return {origin, frame.vector({std::sin(a), std::sin(rise), std::cos(a) * std::cos(rise)})};
    }
    case Projection::panoramic:
      return {origin, camera.right * std::sin(pi_f * view.x) + camera.up * std::tan(pi_f * view.y) +
                          camera.direction * std::cos(pi_f * view.x)};
    case Projection::spherical: {
      const auto turned = [](Vec3f v, Vec3f axis, float angle) {
        const Vec3f along = axis * dot(axis, v);
        return along + (v - along) * std::cos(angle) + cross(axis, v) * std::sin(angle);
      };
      return {origin, turned(turned(camera.direction, frame.x, -view.y * radians(camera.vertical_angle)), frame.y, a)};
    }
    case Projection::cylinder_1: return {origin, frame.vector({std::sin(a), 0, std::cos(a)}) + camera.up * view.y};
    case Projection::cylinder_2: return {origin, frame.vector({0, std::sin(b), std::cos(b)}) + camera.right * view.x};
    case Projection::cylinder_3: return {origin + camera.up * view.y, frame.vector({std::sin(a), 0, std::cos(a)})};
    default: return {origin + camera.right * view.x, frame.vector({0, std::sin(b), std::cos(b)})};
  }
}

}  // namespace

WFRT_OUTLINE Vec2f bokeh_point(const SceneView& scene, Seed seed) {
  // Each try is taken with the chance of its brightness. If none is, the brightest stands in.
  constexpr std::uint32_t most_tries = 256;
  Vec2f best{0.5F, 0.5F};
  float brightest = 0;
  for (std::uint32_t i = 0; i < most_tries; ++i) {
    const Seed draw = derive(~seed, i);
    const Vec2f point = unit_pair(draw);
    const float brightness = grey(pigment_at(scene, scene.settings.camera.bokeh, {point.x, point.y, 0}).colour);
    const bool taken = unit_float(derive(draw, 0)) < brightness;
    if (taken || brightness > brightest) best = point;
    if (taken) break;
    brightest = max(brightest, brightness);
  }
  return best * 2 - Vec2f{1, 1};
}

WFRT_OUTLINE ViewRay view_ray(const SceneView& scene, Vec2f view, Vec2f lens) {
  const Camera& camera = scene.settings.camera;
  const FlatCamera flat(camera);
  ViewRay ray;
  if (camera.projection == Projection::perspective || camera.projection == Projection::orthographic) {
    ray = flat.ray(view, lens);
  } else {
    ray = curved_view_ray(camera, view);
    if (ray.direction == Vec3f{}) return ray;
    ray = flat.through_lens({ray.origin, normalize(ray.direction) * length(camera.direction)}, lens);
  }
  if (camera.normal != no_index)
    ray.direction = bumped_normal(scene, camera.normal, {view.x, view.y, 0}, normalize(ray.direction));
  return ray;
}

}  // namespace wfrt
