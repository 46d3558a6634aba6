#include "core/math/transform.h"

namespace wfrt {

Affine3d rotation_about(Vec3d axis, double degrees) {
  const Vec3d a = normalize(axis);
  const double cosine = std::cos(radians(degrees)), sine = std::sin(radians(degrees));
  const auto turn = [&](Vec3d v) {
    const Vec3d along = a * dot(a, v);
    return along + (v - along) * cosine + cross(a, v) * sine;
  };
  return {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}), {}};
}

Affine3d rotation(Vec3d degrees) {
  Affine3d result;
  if (degrees.x != 0) result = rotation_about({1, 0, 0}, degrees.x);
  if (degrees.y != 0) result = result.then(rotation_about({0, 1, 0}, degrees.y));
  if (degrees.z != 0) result = result.then(rotation_about({0, 0, 1}, degrees.z));
  return result;
}

}  // namespace wfrt
