#include "core/intersect/rounded_solid.h"

#include "core/shapes/visit.h"

namespace wfrt {
namespace {

RoundedSolid::Record round_record(const SceneView& scene, const Shape& shape) {
  constexpr auto of = Estimate::of;
  RoundedSolid::Record rounded;
  visit_record(scene, shape, [&]<class Record>(const Record& exact) {
    if constexpr (std::is_same_v<Record, SphereShape>) {
      rounded.sphere = {of(square(exact.radius))};
    } else if constexpr (std::is_same_v<Record, PlaneShape>) {
      rounded.plane = {estimate_of(exact.normal), of(exact.distance)};
    } else if constexpr (std::is_same_v<Record, BoxShape>) {
      rounded.box = {estimate_of(exact.box.low), estimate_of(exact.box.high)};
    } else if constexpr (std::is_same_v<Record, ConeShape>) {
      rounded.cone = {of(exact.radius), of(exact.flare), ShapeUse{scene, shape.flags}.capped()};
    } else if constexpr (std::is_same_v<Record, DiscShape>) {
      // With no hole, no point is near its rim.
      rounded.disc = {of(square(exact.radius)), exact.hole_radius == 0 ? -infinity : of(square(exact.hole_radius))};
    } else if constexpr (std::is_same_v<Record, TorusShape>) {
      const bool regular = exact.major > 0 && exact.minor > 0;
      rounded.torus = {regular ? of(exact.major) : Estimate::unknown(), of(exact.minor)};
    } else if constexpr (std::is_same_v<Record, QuadricShape>) {
      rounded.quadric = {estimate_of(exact.squares), estimate_of(exact.mixed / 2), estimate_of(exact.linear / 2),
                         of(exact.constant)};
    }
  });
  return rounded;
}

}  // namespace

Vector<RoundedSolid> round_solids(const SceneView& scene) {
  Vector<RoundedSolid> table;
  table.reserve(scene.geometry.solids.size());
  for (const Solid& solid : scene.geometry.solids)
    table.push_back({{narrow(solid.to_shape)}, round_record(scene, solid.shape)});
  return table;
}

}  // namespace wfrt
