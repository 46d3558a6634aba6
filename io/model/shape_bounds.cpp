#include <optional>

#include "core/shapes/torus.h"
#include "io/model/quadric_bounds.h"
#include "io/model/shape.h"

namespace wfrt {
namespace {

// About the image of a ball at the origin, or with `to.z` zero of a disc.
Bounds3d round_bounds(const Affine3d& to, double radius) {
  const Vec3d squares = to.x * to.x + to.y * to.y + to.z * to.z;
  const Vec3d reach = Vec3d{std::sqrt(squares.x), std::sqrt(squares.y), std::sqrt(squares.z)} * std::abs(radius);
  return {to.offset - reach, to.offset + reach};
}

// Planes and quadrics, in their own space.
std::optional<QuadricShape> as_quadric(const ShapeModel& shape) {
  if (const auto* plane = std::get_if<PlaneModel>(&shape.form)) {
    return QuadricShape{.linear = plane->normal, .constant = -plane->distance};
  }
  if (shape.kind() == ShapeKind::quadric) return shape.packed()->record<QuadricShape>();
  return std::nullopt;
}

Bounds3d side_bounds(const ShapeModel& shape, const Affine3d& to_world, const Bounds3d& within, Side side) {
  const Affine3d to = shape.to_object().then(to_world);
  if (const auto quadric = as_quadric(shape)) return quadric_bounds(*quadric, side, to, within);
  if (side == Side::outside) return within;
  Bounds3d bounds;
  if (const auto* sphere = std::get_if<SphereModel>(&shape.form)) {
    bounds = round_bounds(to, sphere->radius);
  } else if (const auto* box = std::get_if<BoxModel>(&shape.form)) {
    bounds = transformed(Bounds3d{box->low, box->high}, to);
  } else if (const auto* cone = std::get_if<ConeModel>(&shape.form)) {
    bounds = round_bounds({to.x, to.y, {}, to.offset}, cone->base_radius);
    bounds.add(round_bounds({to.x, to.y, {}, to.offset + to.z}, cone->cap_radius));
  } else if (shape.kind() == ShapeKind::torus && !shape.packed()->bounds.empty()) {
    const auto& torus = shape.packed()->record<TorusShape>();
    const Bounds3d ring = round_bounds({to.x, to.z, {}, to.offset}, torus.major);
    const Vec3d tube = round_bounds({to.x, to.y, to.z, {}}, torus.minor).high;
    bounds = {ring.low - tube, ring.high + tube};
  } else {
    bounds = transformed(side == Side::inside ? shape.packed()->inside_bounds : shape.packed()->bounds, to);
  }
  return bounds.overlap(within);
}

}  // namespace

Bounds3d ShapeModel::surface_bounds(const Affine3d& to_world, const Bounds3d& within) const {
  return side_bounds(*this, to_world, within, Side::surface);
}

Bounds3d ShapeModel::inside_bounds(const Affine3d& to_world, const Bounds3d& within) const {
  return side_bounds(*this, to_world, within, Side::inside);
}

Bounds3d ShapeModel::outside_bounds(const Affine3d& to_world, const Bounds3d& within) const {
  return side_bounds(*this, to_world, within, Side::outside);
}

}  // namespace wfrt
