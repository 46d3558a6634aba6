#include "core/camera/camera_ray.h"

#include "core/texture/normal.h"
#include "core/texture/pigment.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// The direction at `angle` from the view's axis, towards (p, q) of the picture.
WFRT_HD Float3 off_axis(const Affine3f& frame, Float p, Float q, Float angle) {
  const Float scale = sin(angle) / max(sqrt(p * p + q * q), 1e-20F);
  return frame.vector(Float3{p * scale, q * scale, cos(angle)});
}

WFRT_HD Float3 turned(const Float3& v, Vec3f axis, Float angle) {
  const Float3 along = axis * dot(axis, v);
  return along + (v - along) * cos(angle) + cross(axis, v) * sin(angle);
}

// The lens's polynomial is from Max, "Computer Graphics Distortion for IMAX and OMNIMAX Projection". Its circle touches
// the picture's top, and is as large as lets the dome fit.
WFRT_HD Float3 omnimax_direction(const Affine3f& frame, float aspect, Float2 view) {
  constexpr float dome_width = 1.2835F;
  const float scale = 1 / min(aspect, float{dome_width});
  const Float x = 2 * view.x * aspect * scale, y = 2 * view.y * scale + max(1 - scale, 0.0F), r2 = x * x + y * y;
  const Float3 direction = off_axis(frame, x, y, sqrt(r2) * horner(r2, 1.411269F, -0.094389F, 0.25674F));
  const Mask below_dome = dot(direction, frame.y) < -dot(direction, frame.z) && y < 0;
  return select(r2 > 1 || below_dome, Vec3f{}, direction);
}

WFRT_HD CameraRay pinhole_ray(const Camera& camera, Float2 view) {
  const Vec3f origin = narrow(camera.location);
  const Affine3f frame{normalize(camera.right), normalize(camera.up), normalize(camera.direction), {}};
  const float width = length(camera.right), height = length(camera.up);
  const Float a = view.x * radians(camera.angle), b = view.y * radians(camera.angle);
  const auto about_y = [&] { return frame.vector(Float3{sin(a), 0, cos(a)}); };
  const auto about_x = [&] { return frame.vector(Float3{0, sin(b), cos(b)}); };
  switch (camera.projection) {
    case Projection::fisheye: {
      const Float p = 2 * view.x * width, q = 2 * view.y * height, radius = sqrt(p * p + q * q);
      return {origin, select(radius > 1, Vec3f{}, off_axis(frame, p, q, radius * radians(camera.angle) / 2))};
    }
    case Projection::omnimax: return {origin, omnimax_direction(frame, width / height, view)};
    case Projection::ultra_wide_angle: {
      const Float rise = b * height / width;
      return {origin, frame.vector(Float3{sin(a), sin(rise), cos(a) * cos(rise)})};
    }
    case Projection::panoramic:
      return {origin, camera.right * sin(pi_f * view.x) + camera.up * tan(pi_f * view.y) +
                          camera.direction * cos(pi_f * view.x)};
    case Projection::spherical:
      return {origin, turned(turned(camera.direction, frame.x, -view.y * radians(camera.vertical_angle)), frame.y, a)};
    case Projection::cylinder_1: return {origin, about_y() + camera.up * view.y};
    case Projection::cylinder_2: return {origin, about_x() + camera.right * view.x};
    case Projection::cylinder_3: return {origin + camera.up * view.y, about_y()};
    case Projection::cylinder_4: return {origin + camera.right * view.x, about_x()};
    case Projection::mesh:
    case Projection::perspective:
    case Projection::orthographic: break;
  }
  return {};
}

}  // namespace

WFRT_HD_NOINLINE Float2 sample_bokeh(const SceneView& scene, UInt seed, Mask active) {
  // Each try is taken with the chance of its brightness. If none is, the brightest stands in.
  constexpr std::uint32_t most_tries = 256;
  Float2 best{0.5F, 0.5F};
  Float brightest = 0;
  for (std::uint32_t i = 0; i < most_tries && any(active); ++i) {
    const UInt draw = hash_combine(~seed, i);
    const Float2 point = unit_pair(draw);
    const Float brightness =
        luminance(pigment_at(scene, scene.settings.camera.bokeh, {point.x, point.y, 0}, nullptr, active).colour);
    const Mask taken = unit_float(hash_combine(draw, 0)) < brightness;
    best = select(active && (taken || brightness > brightest), point, best);
    active &= !taken;
    brightest = max(brightest, brightness);
  }
  return best * 2 - Float2{1, 1};
}

WFRT_HD_NOINLINE CameraRay camera_ray(const SceneView& scene, Float2 view, Float2 lens, Mask active) {
  const Camera& camera = scene.settings.camera;
  const FlatCamera flat(camera);
  CameraRay ray;
  if (camera.projection == Projection::perspective || camera.projection == Projection::orthographic) {
    ray = flat.ray(view, lens);
  } else {
    ray = pinhole_ray(camera, view);
    active &= is_nonzero(ray.direction);
    ray = flat.through_lens({ray.origin, normalize(ray.direction) * length(camera.direction)}, lens);
  }
  if (camera.normal != no_index) {
    const Float3 direction = normalize(ray.direction);
    const Double3 point{view.x, view.y, 0};
    ray.direction = perturbed_normal(scene, camera.normal, point, {},
                                     {.point = point, .normal = direction, .direction = -direction}, active);
  }
  return {ray.origin, select(active, ray.direction, Vec3f{})};
}

}  // namespace wfrt::inline WFRT_TARGET
