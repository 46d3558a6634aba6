#include "io/flatten/simple_primitives.h"

namespace wfrt {
namespace {

// Rounding grows with a shape's size, and shows once that is many times the distance of its surface.
bool is_coarse(double size, double distance) {
  return size > 64 * std::abs(distance) || !is_bounded({Vec3d{}, Vec3d::all(size + std::abs(distance))});
}

// The common length of two vectors at right angles, or nothing.
std::optional<double> round_scale(Vec3d a, Vec3d b) {
  const double size = dot(a, a), tolerance = size * 1e-7;
  if (std::abs(dot(b, b) - size) > tolerance || std::abs(dot(a, b)) > tolerance) return std::nullopt;
  return std::sqrt(size);
}

}  // namespace

std::optional<SimpleSphere> simple_sphere(const ShapeModel& shape, const Affine3d& to_world) {
  const auto* sphere = std::get_if<SphereModel>(&shape.form);
  if (sphere == nullptr) return std::nullopt;
  const auto scale = round_scale(to_world.x, to_world.y);
  if (!scale || !round_scale(to_world.y, to_world.z) || !round_scale(to_world.z, to_world.x)) return std::nullopt;
  return SimpleSphere{{to_world.point(sphere->centre), std::abs(sphere->radius) * *scale}, 0};
}

std::optional<SimpleCylinder> simple_cylinder(const ShapeModel& shape, const Affine3d& to_world) {
  const auto* cone = std::get_if<ConeModel>(&shape.form);
  if (cone == nullptr || cone->base_radius != cone->cap_radius) return std::nullopt;
  SimpleCylinder cylinder{to_world.point(cone->base), to_world.point(cone->cap), std::abs(cone->base_radius), 0,
                          (shape.flags & open_shape) == 0};
  if (to_world == Affine3d{.offset = to_world.offset}) return cylinder;

  Vec3d first, second;
  orthonormal_basis(normalize(cone->cap - cone->base), first, second);
  first = to_world.vector(first);
  second = to_world.vector(second);
  const auto scale = round_scale(first, second);
  const Vec3d axis = normalize(cylinder.cap - cylinder.base);
  if (!scale || std::abs(dot(axis, first)) + std::abs(dot(axis, second)) > *scale * 1e-7) return std::nullopt;
  cylinder.radius *= *scale;
  return cylinder;
}

SimpleTriangle simple_triangle(const TriangleModel& triangle, const Affine3d& to_world, Index material,
                               Vector<Vec3f>& normals) {
  // Under a mirror two corners change places, so that it still looks outwards.
  const auto order = to_world.determinant() < 0 ? std::array{0, 2, 1} : std::array{0, 1, 2};
  SimpleTriangle simple{{}, material, no_index};
  for (int i = 0; i < 3; ++i) simple.corners[i] = to_world.point(triangle.corners[order[i]]);
  if (triangle.normals) {
    const Affine3d back = to_world.inverse();
    simple.normals = static_cast<Index>(normals.size());
    for (const int corner : order)
      normals.push_back(narrow(normalize(back.transposed(widen((*triangle.normals)[corner])))));
  }
  return simple;
}

double distance_from(const SimpleSphere& sphere, Vec3d point) {
  return length(point - sphere.model.centre) - sphere.model.radius;
}

double distance_from(const SimpleCylinder& cylinder, Vec3d point) {
  const Vec3d span = cylinder.cap - cylinder.base, axis = normalize(span), from_base = point - cylinder.base;
  const double height = dot(from_base, axis);
  return max(length(from_base - axis * height) - cylinder.radius, max(-height, height - length(span)));
}

bool needs_double(const SimpleSphere& sphere, Vec3d eye) {
  return is_coarse(sphere.model.radius, distance_from(sphere, eye));
}

bool needs_double(const SimpleCylinder& cylinder, Vec3d eye) {
  return is_coarse(max(cylinder.radius, length(cylinder.cap - cylinder.base) / 2), distance_from(cylinder, eye));
}

}  // namespace wfrt
