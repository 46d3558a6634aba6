#include "io/model/camera.h"

namespace wfrt {

void CameraModel::zoom() { direction = normalize(direction) * (length(right) / (2 * std::tan(radians(*angle) / 2))); }

void CameraModel::aim(bool direction_only) {
  const Vec3d forward = normalize(look_at - location);
  const double hand = dot(cross(up, direction), right) > 0 ? 1 : -1;
  direction = forward * length(direction);
  if (direction_only) return;
  const Vec3d across = cross(sky, forward);
  const Vec3d side = normalize(max_component(abs(across)) < 1e-10 ? right : across);
  up = cross(forward, side) * length(up);
  right = side * (hand * length(right));
}

void CameraModel::widen_to_look_at() {
  const double distance = length(look_at - location), focal_length = length(direction);
  if (distance < 1e-10 || focal_length < 1e-10) return;
  right *= distance / focal_length;
  up *= distance / focal_length;
}

Camera CameraModel::record() const {
  const double across = angle.value_or(projection == Projection::spherical ? 360 : 90);
  const bool blurs = aperture != 0 && blur_samples > 0;
  return {.projection = projection,
          .location = location,
          .direction = narrow(direction),
          .right = narrow(right),
          .up = narrow(up),
          .angle = static_cast<float>(across),
          .vertical_angle = static_cast<float>(vertical_angle.value_or(across / 2)),
          .lens_radius = blurs ? static_cast<float>(std::abs(aperture) / 4) : 0,
          .focus_distance = static_cast<float>(focus_distance.value_or(length(direction))),
          .blur_samples = blurs ? blur_samples : 0,
          .least_blur_samples = max(least_blur_samples, 0),
          .blur_confidence = blur_confidence,
          .blur_variance = blur_variance};
}

}  // namespace wfrt
