#include "core/intersect/solid.h"

#include "core/intersect/csg.h"
#include "core/shapes/visit.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// Takes the crossings that a shape offers: see LaneShape.
class SolidCrossings {
 public:
  WFRT_INLINE SolidCrossings(const SceneView& scene, Index solid, const ShapeRayLanes& group_ray, Mask lanes,
                             SolidQuery& query)
      : ray{scene.geometry.solids[solid].to_shape.point(group_ray.origin),
            scene.geometry.solids[solid].to_shape.vector(group_ray.direction), group_ray.t_min, group_ray.t_max},
        active(lanes),
        scene_(scene),
        solid_(solid),
        group_ray_(group_ray),
        query_(query) {}

  WFRT_INLINE Mask wants(Double t) const { return active && t > ray.t_min && t < ray.t_max; }
  WFRT_INLINE void offer(Double t, UInt part, Mask lanes) {
    lanes &= wants(t);
    if (any(lanes)) accept(t, part, lanes);
  }

  // Whether a ray's first crossing is sure to be its last that matters.
  WFRT_HD bool takes_first() const { return query_.wanted != SolidQuery::Wanted::all && solid().node == no_index; }
  // Whether it matters only that there is a crossing before t_max.
  WFRT_HD bool takes_any() const { return query_.wanted == SolidQuery::Wanted::any && solid().node == no_index; }

  ShapeRayLanes ray;  // in the shape's space
  Mask active;

 private:
  WFRT_HD const Solid& solid() const { return scene_.geometry.solids[solid_]; }

  WFRT_HD_NOINLINE void accept(const Double& t, UInt part, Mask lanes) {
    if (solid().node != no_index) {
      const Double3 point = group_ray_.at(t);
      lanes &= kept_bounds(solid()).contains(narrow(point));
      if (any(lanes)) lanes = tree_keeps(scene_, solid().node, point, group_ray_.direction, lanes);
      if (none(lanes)) return;
    }
    switch (query_.wanted) {
      case SolidQuery::Wanted::nearest:
        query_.found |= lanes;
        query_.t = ray.t_max = select(lanes, t, ray.t_max);
        query_.part = select(lanes, part, query_.part);
        break;
      case SolidQuery::Wanted::any:
        query_.found |= lanes;
        active &= !lanes;
        break;
      case SolidQuery::Wanted::all:
        if constexpr (compiled_with(feature::translucent_shadows))
          query_.list->add(HitLanes::on_solid(solid_, query_.instance, t, part), lanes);
        break;
    }
  }

  const SceneView& scene_;
  Index solid_;
  const ShapeRayLanes& group_ray_;
  SolidQuery& query_;
};

// Finds each lane's next crossing alone, and offers them together.
WFRT_HD_NOINLINE void intersect_ray_by_ray(const SceneView& scene, const Shape& shape, SolidCrossings& crossings) {
  Double t = crossings.ray.t_min;
  UInt part = 0;
  for (Mask lanes = crossings.active; any(lanes); lanes &= crossings.active && t < crossings.ray.t_max) {
    for_each_lane(lanes, [&](int lane) {
      ShapeRay ray = get_lane(crossings.ray, lane);
      ray.t_min = get_lane(t, lane);
      ShapeHit hit;
      const bool found = single_ray_hit(scene, shape, ray, hit) && hit.t > ray.t_min;
      set_lane(t, lane, found ? hit.t : infinity);
      set_lane(part, lane, hit.part);
    });
    crossings.offer(t, part, lanes);
  }
}

// One function for each kind of shape, so that each has the registers to itself.
template <class Record>
WFRT_HD_NOINLINE void intersect_record(const SceneView& scene, Index index, const Record& record,
                                       const ShapeRayLanes& ray, Mask active, SolidQuery& query) {
  const Solid& solid = scene.geometry.solids[index];
  SolidCrossings crossings(scene, index, ray, active, query);
  if constexpr (std::is_base_of_v<SingleRayShape, Record>)
    intersect_ray_by_ray(scene, solid.shape, crossings);
  else if constexpr (std::is_same_v<Record, PolynomialShape>)
    record.intersect(interval_in_box(ray, widen(solid.bounds)), crossings);
  else
    record.intersect({scene, solid.shape.flags}, crossings);
}

}  // namespace

WFRT_HD_NOINLINE void intersect_solid(const SceneView& scene, Index solid, const ShapeRayLanes& ray, Mask active,
                                      SolidQuery& query) {
  visit_record(scene, scene.geometry.solids[solid].shape, [&]<class Record>(const Record& record) {
    using Kind = std::conditional_t<std::is_base_of_v<SingleRayShape, Record>, SingleRayShape, Record>;
    intersect_record<Kind>(scene, solid, record, ray, active, query);
  });
}

WFRT_HD_NOINLINE Float distance_to_tree(const SceneView& scene, Index root, const RayLanes& ray, Mask active) {
  const Span<CsgNode> nodes = scene.geometry.csg_nodes;
  HitLanes nearest{.t = ray.t_max};
  for (Index node = root; node < nodes[root].end; ++node) {
    if (nodes[node].op == CsgOp::leaf) intersect_solid(scene, nodes[node].solid, no_index, ray, active, nearest);
  }
  return select(nearest.found(), nearest.t, infinity);
}

}  // namespace wfrt::inline WFRT_TARGET
