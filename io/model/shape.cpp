#include "io/model/shape.h"

namespace wfrt {

Affine3d frame_along(Vec3d axis, Vec3d origin) {
  Affine3d frame{.z = normalize(axis), .offset = origin};
  orthonormal_basis(frame.z, frame.x, frame.y);
  return frame;
}

ShapeKind ShapeModel::kind() const {
  if (std::holds_alternative<SphereModel>(form)) return ShapeKind::sphere;
  if (std::holds_alternative<PlaneModel>(form)) return ShapeKind::plane;
  if (std::holds_alternative<BoxModel>(form)) return ShapeKind::box;
  return std::holds_alternative<ConeModel>(form) ? ShapeKind::cone : packed()->kind;
}

const PackedShape* ShapeModel::packed() const {
  const auto* shape = std::get_if<PackedShapePtr>(&form);
  return shape == nullptr ? nullptr : shape->get();
}

Affine3d ShapeModel::to_object() const {
  if (const auto* sphere = std::get_if<SphereModel>(&form)) return translation(sphere->centre);
  if (const auto* cone = std::get_if<ConeModel>(&form)) {
    Affine3d frame = frame_along(cone->cap - cone->base, cone->base);
    frame.z = cone->cap - cone->base;
    return frame;
  }
  return packed() == nullptr ? Affine3d{} : packed()->to_object;
}

}  // namespace wfrt
