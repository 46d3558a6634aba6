#pragma once

#include "core/intersect/unbounded.h"
#include "wavefront/accel/leaf.h"

namespace wfrt {

static_assert(lane_count == 1, "SIMD targets reach these accelerators through single_ray.h");

// Traces rays through a whole scene: its unbounded shapes, group 0 and the groups of its instances.
// wavefront/queues/stage.h describes a tracer.
//
// A Structure has walk(group, ray, stats, visit). It calls visit(leaf) for each of the group's leaves that the ray may
// meet, until one call returns true. `visit` may shorten the ray meanwhile.
template <class Structure>
struct Tracer {
  Structure structure;

  template <class Stats = NoTraversalStats>
  WFRT_HD Hit nearest(const SceneView& scene, const Ray& whole_ray, bool active, Stats&& stats = {}) const {
    if (!active) return {};
    count_unbounded(scene, stats);
    Hit best = nearest_plane(scene, whole_ray);
    Ray rest = whole_ray;
    rest.t_max = best.t;
    walk_scene(scene, rest, stats, [&](const Leaf& leaf, Index instance, Ray& ray) {
      if ((leaf.hidden_from & ray.kind) != 0) return false;
      if (is_solid(leaf)) {
        intersect_solid(scene, index_of(leaf.id), instance, ray, true, best);
      } else {
        Hit hit{.primitive = leaf.id, .instance = instance};
        hit.t = crossings_of(scene, leaf, ray, hit).first_beyond(ray.t_min);
        if (hit.precedes(best)) best = hit;
      }
      ray.t_max = best.t;
      return false;
    });
    intersect_unbounded_solids(scene, whole_ray, true, best);
    return best.found() ? best : Hit{};
  }

  template <class Stats = NoTraversalStats>
  WFRT_HD bool occluded(const SceneView& scene, const Ray& whole_ray, bool active, CrossingList* crossings,
                        Stats&& stats = {}) const {
    if (!active) return false;
    count_unbounded(scene, stats);
    if (occlude_by_planes(scene, whole_ray, true, crossings)) return true;
    bool blocked = false;
    walk_scene(scene, whole_ray, stats, [&](const Leaf& leaf, Index instance, const Ray& ray) {
      if (leaf.occlusion == Occlusion::clear) return false;
      if (is_solid(leaf))
        return blocked = occlude_by_solid(scene, index_of(leaf.id), instance, leaf.occlusion, ray, true, crossings);
      Hit hit{.primitive = leaf.id, .instance = instance};
      const CrossingPair<float> pair = crossings_of(scene, leaf, ray, hit);
      if (!compiled_with(feature::translucent_shadows) || leaf.occlusion == Occlusion::blocked)
        return blocked = pair.first_beyond(ray.t_min) < ray.t_max;
      crossings->add(hit, pair, ray, true);
      return false;
    });
    return blocked || occlude_by_unbounded_solids(scene, whole_ray, true, crossings);
  }

 private:
  WFRT_HD static bool is_solid(const Leaf& leaf) {
    return compiled_with(feature::simple_solids) && kind_of(leaf.id) == PrimitiveKind::solid;
  }

  template <class Stats>
  WFRT_HD static void count_unbounded(const SceneView& scene, Stats& stats) {
    stats.add_shapes(scene.geometry.planes.size() + scene.geometry.unbounded_solids.size());
  }

  // Not for solids. For a triangle it also sets the hit's u and v.
  WFRT_HD static CrossingPair<float> crossings_of(const SceneView& scene, const Leaf& leaf, const Ray& ray, Hit& hit) {
    if (kind_of(leaf.id) == PrimitiveKind::triangle)
      return {triangle_distance(leaf.a, leaf.b, leaf.c, ray, hit.u, hit.v), -infinity};
    if (kind_of(leaf.id) == PrimitiveKind::sphere) return wfrt::crossings_of(Sphere{leaf.a, leaf.b.x}, ray);
    return wfrt::crossings_of(scene.geometry.cylinders[index_of(leaf.id)], ray);
  }

  // Calls test(leaf, instance, ray) with the ray in the leaf's space, until one call returns true.
  template <class Stats, class Test>
  WFRT_HD void walk_scene(const SceneView& scene, Ray ray, Stats& stats, Test&& test) const {
    if (scene.geometry.groups.empty()) return;
    structure.walk(0, ray, stats, [&](const Leaf& leaf) {
      if constexpr (compiled_with(feature::instances)) {
        if (kind_of(leaf.id) == PrimitiveKind::instance) {
          const Instance& instance = scene.geometry.instances[index_of(leaf.id)];
          Ray inner = ray_in_group(instance, ray);
          bool done = false;
          structure.walk(instance.group, inner, stats, [&](const Leaf& inner_leaf) {
            stats.add_shapes(1);
            return done = test(inner_leaf, index_of(leaf.id), inner);
          });
          ray.t_max = inner.t_max;
          return done;
        }
      }
      stats.add_shapes(1);
      return test(leaf, no_index, ray);
    });
  }
};

}  // namespace wfrt
