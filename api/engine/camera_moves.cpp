#include "api/engine/camera_moves.h"

namespace wfrt {
namespace {

bool is_orthographic(const Camera& camera) { return camera.projection == Projection::orthographic; }

Affine3d turn(Vec3d point, Vec3d axis, double degrees) {
  return translation(-point).then(rotation_about(axis, degrees)).then(translation(point));
}

// Moves the camera, and keeps the plane of focus where it is.
void place(Camera& camera, Vec3d location) {
  const double focus = camera.focus_distance - depth_of(camera, location);
  if (focus > 0) camera.focus_distance = static_cast<float>(focus);
  camera.location = location;
}

// The two sides of the view across one axis, each pushed out until it touches the subject.
struct Sides {
  Sides(const Support& support, Vec3d axis, Vec3d forward, double half_slope)
      : slope(half_slope), ahead(support(axis - forward * slope)), behind(support(-axis - forward * slope)) {}

  double middle() const { return (ahead - behind) / 2; }
  double width() const { return ahead + behind; }
  // How far before the centre a camera must be that is this far to the side.
  double distance(double aside) const { return max(ahead - aside, behind + aside) / slope; }

  double slope, ahead, behind;
};

double half_slope(const Camera& camera, Vec3f side) {
  return is_orthographic(camera) ? 0 : length(side) / (2 * length(camera.direction));
}

}  // namespace

CameraAxes::CameraAxes(const Camera& camera) : forward(normalize(widen(camera.direction))) {
  const Vec3d own_right = widen(camera.right);
  right = normalize(own_right - forward * dot(own_right, forward));
  up = cross(forward, right);
  if (dot(up, widen(camera.up)) < 0) up = -up;
}

Camera studio_camera(const Scene& scene, const Subject& subject) {
  constexpr float focal_length = 2;
  const Vec3d vertical = subject.vertical(), front = std::abs(vertical.z) > 0.5 ? Vec3d{0, -1, 0} : Vec3d{0, 0, 1},
              side = cross(vertical, front);
  const auto& geometry = scene.geometry;
  Vec3d back;
  double best = -1;
  for (const Vec3d way : {Vec3d{0.45, 0.35, 1}, {1, 0.35, -0.45}, {0.2, 1, 0.5}}) {
    const Vec3d candidate = normalize(side * way.x + vertical * way.y + front * way.z);
    double shown = 0;
    for (const Triangle& triangle : geometry.triangles) {
      const Vec3d a = widen(geometry.vertices[triangle.vertices.x]), b = widen(geometry.vertices[triangle.vertices.y]),
                  c = widen(geometry.vertices[triangle.vertices.z]);
      shown += std::abs(dot(cross(b - a, c - a), candidate));
    }
    if (shown <= 2 * best) continue;
    best = shown;
    back = candidate;
  }
  const Vec3d right = normalize(cross(vertical, back));
  return {.location = subject.centre(),
          .direction = narrow(-back) * focal_length,
          .right = narrow(right),
          .up = narrow(cross(back, right))};
}

Affine3d turn_about(const Subject& subject, const Camera& camera, double degrees) {
  const CameraAxes axes(camera);
  const bool left_handed = dot(cross(axes.up, axes.forward), axes.right) > 0;
  return turn(subject.centre(), subject.vertical(), left_handed ? -degrees : degrees);
}

void move(Camera& camera, const Affine3d& motion) {
  camera.location = motion.point(camera.location);
  for (Vec3f* vector : {&camera.direction, &camera.right, &camera.up}) *vector = narrow(motion.vector(widen(*vector)));
}

void orbit(Camera& camera, const Subject& subject, double azimuth, double elevation) {
  move(camera, turn_about(subject, camera, azimuth));
  const CameraAxes axes(camera);
  move(camera, turn(subject.centre(), cross(axes.up, axes.forward), elevation));
}

void fit(Camera& camera, const Subject& subject, const Support& support, double aspect) {
  constexpr double filled = 0.88;
  const CameraAxes axes(camera);
  const double shorter = min(length(camera.right), length(camera.up));
  camera.right = narrow(axes.right * (shorter * max(aspect, 1.0)));
  camera.up = narrow(axes.up * (shorter * max(1 / aspect, 1.0)));

  const Sides across(support, axes.right, axes.forward, filled * half_slope(camera, camera.right)),
      along(support, axes.up, axes.forward, filled * half_slope(camera, camera.up));
  double distance = support(-axes.forward) + 0.2 * subject.radius();
  if (is_orthographic(camera)) {
    const double height = max(across.width() / aspect, along.width()) / filled;
    camera.right = narrow(axes.right * (height * aspect));
    camera.up = narrow(axes.up * height);
    distance = max(distance, depth_of(camera, subject.centre()));
  } else {
    distance = max(distance, max(across.distance(across.middle()), along.distance(along.middle())));
  }
  place(camera, subject.centre() + axes.right * across.middle() + axes.up * along.middle() - axes.forward * distance);
}

void back_off(Camera& camera, const Subject& subject, const Support& support) {
  constexpr double filled = 0.96;
  const CameraAxes axes(camera);
  const Vec3d offset = camera.location - subject.centre();
  const auto needed = [&](Vec3d axis, Vec3f side) {
    return Sides(support, axis, axes.forward, filled * half_slope(camera, side)).distance(dot(offset, axis));
  };
  const double lacking = max(needed(axes.right, camera.right), needed(axes.up, camera.up)) + dot(offset, axes.forward);
  if (lacking > 0) place(camera, camera.location - axes.forward * lacking);
}

void zoom(Camera& camera, double factor) {
  const auto scale = static_cast<float>(1 / factor);
  if (camera.projection == Projection::perspective || is_orthographic(camera)) {
    camera.right *= scale;
    camera.up *= scale;
  } else {
    camera.angle *= scale;
    camera.vertical_angle *= scale;
  }
}

void pan(Camera& camera, const Subject& subject, double right, double up) {
  const CameraAxes axes(camera);
  const double height = picture_height_at(camera, length(subject.centre() - camera.location));
  camera.location -= (axes.right * right + axes.up * up) * height;
}

double depth_of(const Camera& camera, Vec3d point) {
  return dot(point - camera.location, normalize(widen(camera.direction)));
}

double picture_height_at(const Camera& camera, double depth) {
  return length(camera.up) * (is_orthographic(camera) ? 1 : depth / length(camera.direction));
}

}  // namespace wfrt
