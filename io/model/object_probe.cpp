#include "io/model/object_probe.h"

#include "core/csg.h"
#include "core/shapes/solid_normals.h"
#include "io/model/csg_flattener.h"
#include "io/shapes/part_tree.h"

namespace wfrt {

ObjectProbe::ObjectProbe(const Object& object, int noise_generator) : root_(add_unseen(scene_, object)) {
  scene_.settings.noise_generator = noise_generator;
  view_ = scene_.view();
  Vector<Bounds3d> boxes;
  for (const Solid& solid : scene_.geometry.solids) {
    const bool bounded = is_bounded(widen(solid.bounds));
    if (!bounded) unbounded_.push_back(static_cast<Index>(boxes.size()));
    boxes.push_back(bounded ? widen(solid.bounds) : Bounds3d{});
  }
  bounded_ = build_part_tree(boxes);
}

bool ObjectProbe::contains(Vec3d point) const { return node_contains(view_, root_, point); }

std::optional<ObjectProbe::Contact> ObjectProbe::trace(Vec3d origin, Vec3d direction) const {
  // POV-Ray's range, so that a ray can start on the surface that the one before found.
  ShapeRay ray{origin, normalize(direction), 1e-6, 1e7};
  Index nearest = no_index, part = 0;
  const auto test = [&](Index solid) {
    if (ShapeHit hit; hit_solid(view_, solid, ray, hit)) {
      ray.t_max = hit.t;
      nearest = solid;
      part = hit.part;
    }
  };
  for (const Index solid : unbounded_) test(solid);
  for_each_part_along(span_of(bounded_), ray, test);
  if (nearest == no_index) return std::nullopt;

  const Solid& solid = scene_.geometry.solids[nearest];
  const Vec3d point = ray.at(ray.t_max);
  Vec3d normal = solid.to_shape.transposed(solid_normals(view_, solid, solid.to_shape.point(point), part).shading);
  for (Index node = solid.node; node != no_index; node = scene_.geometry.csg_nodes[node].parent) {
    if (scene_.geometry.csg_nodes[node].inverted) normal = -normal;
  }
  return Contact{point, normalize(normal)};
}

}  // namespace wfrt
