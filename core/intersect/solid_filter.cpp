#include "core/intersect/solid_filter.h"

#include "core/intersect/csg.h"
#include "core/intersect/csg_walk.h"
#include "core/intersect/rounded_solid.h"

namespace wfrt {
namespace {

template <class Visit>
WFRT_INLINE Verdict visit_rounded(const SceneView& scene, Index solid, Visit&& visit) {
  const RoundedSolid::Record& record = scene.rounded_solids[solid].record;
  switch (scene.geometry.solids[solid].shape.kind) {
    case ShapeKind::sphere: return visit(record.sphere);
    case ShapeKind::plane: return visit(record.plane);
    case ShapeKind::box: return visit(record.box);
    case ShapeKind::cone: return visit(record.cone);
    case ShapeKind::disc: return visit(record.disc);
    case ShapeKind::torus: return visit(record.torus);
    case ShapeKind::quadric: return visit(record.quadric);
    default: return Verdict::doubt();
  }
}

WFRT_INLINE Verdict lies_in(const Bounds3f& box, const Estimate3& point) {
  return lies_between(point, convert<Estimate>(box.low), convert<Estimate>(box.high));
}

WFRT_INLINE Estimate3 widened(const Estimate3& p, float more) {
  return {p.x.widened(more), p.y.widened(more), p.z.widened(more)};
}

WFRT_INLINE Verdict lies_in_solid(const SceneView& scene, Index solid, const Estimate3& point) {
  const Affine3f map = load_wide(scene.rounded_solids[solid].to_shape);
  const Estimate3 local = widened(estimate_image(map, point), 2 * float{face_tolerance});
  return visit_rounded(scene, solid, [&](const auto& record) { return record.contains(local); });
}

WFRT_INLINE Verdict lies_in_node(const SceneView& scene, Index node, const Estimate3& point) {
  bool doubts = false;
  const auto settle = [&](Verdict verdict) {
    doubts |= verdict.in_doubt();
    return verdict.surely;
  };
  const bool inside = walk_subtree(
      scene.geometry.csg_nodes, node, true, [&](const Bounds3f& bounds) { return settle(lies_in(bounds, point)); },
      [&](Index solid, bool /*lanes*/) { return settle(lies_in_solid(scene, solid, point)); });
  return doubts ? Verdict::doubt() : Verdict{inside, inside};
}

// As tree_keeps. The point's error takes in the step by which that tells flush faces, so those are in doubt.
WFRT_HD_NOINLINE Verdict is_kept(const SceneView& scene, const Solid& solid, Passed<Estimate3> crossing) {
  const Vec3f size{abs(crossing.x.value) + crossing.x.error, abs(crossing.y.value) + crossing.y.error,
                   abs(crossing.z.value) + crossing.z.error};
  const Estimate3 point = widened(crossing, 1.1F * flush_reach(size));
  const Span<CsgNode> nodes = scene.geometry.csg_nodes;
  Verdict kept = lies_in(kept_bounds(solid), point);
  for (Index child = solid.node; nodes[child].parent != no_index && kept.possibly; child = nodes[child].parent) {
    const Index parent = nodes[child].parent;
    if (nodes[parent].op == CsgOp::union_) continue;
    for (Index other = parent + 1; other < nodes[parent].end && kept.possibly; other = nodes[other].end) {
      if (other == child) continue;
      const Verdict inside = lies_in_node(scene, other, point);
      kept = kept && (nodes[parent].op == CsgOp::intersection ? inside : !inside);
    }
  }
  return kept;
}

// One function for each kind of shape, so that a call saves no more registers than that kind needs. It finds
// the record anew, since one more argument would not fit into a GPU's registers.
template <class Record>
WFRT_HD_NOINLINE Verdict filter_record(const SceneView& scene, Index index, Passed<Ray> ray) {
  const Solid& solid = scene.geometry.solids[index];
  const auto& record = *reinterpret_cast<const Record*>(&scene.rounded_solids[index].record);
  const Affine3f map = load_wide(scene.rounded_solids[index].to_shape);
  // The error takes in the slack of in_doubles.
  const Estimate end{ray.t_max, ray.t_max < infinity ? 4 * Estimate::rounding * abs(ray.t_max) : 0};
  const EstimatedRay outer{convert<Estimate>(ray.origin), convert<Estimate>(ray.direction), ray.t_min, end.high()};
  const EstimatedRay local{estimate_image(map, outer.origin),
                           estimate_image({map.x, map.y, map.z, {}}, outer.direction), outer.t_min, outer.t_max};
  Verdict crosses = Verdict::no();
  record.cross(local, [&](Estimate t, Verdict counts) {
    counts = counts && t > ray.t_min && t < end;
    if (!counts.possibly || crosses.surely) return;
    crosses = crosses || (solid.node == no_index ? counts : counts && is_kept(scene, solid, outer.at(t)));
  });
  return crosses;
}

}  // namespace

WFRT_HD_NOINLINE Verdict filter_solid(const SceneView& scene, Index solid, Passed<Ray> ray) {
  return visit_rounded(
      scene, solid, [&]<class Record>(const Record& /*record*/) { return filter_record<Record>(scene, solid, ray); });
}

}  // namespace wfrt
