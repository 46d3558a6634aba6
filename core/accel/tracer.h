#pragma once

#include "core/accel/leaf.h"

namespace wfrt {

// Traces rays through a whole scene: its unbounded shapes, group 0 and the groups of its instances.
//
// A Structure has walk(group, ray, tally, visit). It calls visit(leaf) for each of the group's leaves that the ray may
// meet, until one call returns true. `visit` may shorten the ray meanwhile.
template <class Structure>
struct Tracer {
  Structure structure;

  template <Form form, class Count = NoTally>
  WFRT_HD Hit nearest(const SceneView& scene, const Ray& whole_ray, Count&& tally = {}) const {
    Hit best{.t = whole_ray.t_max};
    for_each_unbounded<form>(scene, [&](PrimitiveId id) {
      tally.add_shape();
      test_nearest<form>(scene, id, no_index, whole_ray, best);
    });
    Ray rest = whole_ray;
    rest.t_max = best.t;
    walk_scene<form>(scene, rest, tally, [&](const Leaf& leaf, Index instance, Ray& ray) {
      if ((leaf.hidden_from & ray.kind) != 0) return false;
      const Hit hit = first_hit<form>(scene, leaf, ray);
      if (is_nearer(hit, instance, best)) {
        best = hit;
        best.instance = instance;
        ray.t_max = hit.t;
      }
      return false;
    });
    return best.found() ? best : Hit{};
  }

  template <Form form, class Count = NoTally>
  WFRT_HD Occlusion occlusion(const SceneView& scene, const Ray& whole_ray, Count&& tally = {}) const {
    Occlusion most = Occlusion::clear;
    for_each_unbounded<form>(scene, [&](PrimitiveId id) {
      if (most == Occlusion::blocked) return;
      tally.add_shape();
      most = max(most, test_occlusion<form>(scene, id, whole_ray));
    });
    if (most == Occlusion::blocked) return most;
    walk_scene<form>(scene, whole_ray, tally, [&](const Leaf& leaf, Index /*instance*/, const Ray& ray) {
      if (leaf.occlusion > most && first_hit<form>(scene, leaf, ray).t < ray.t_max) most = leaf.occlusion;
      return most == Occlusion::blocked;
    });
    return most;
  }

 private:
  // Calls test(leaf, instance, ray) with the ray in the leaf's space, until one call returns true.
  template <Form form, class Count, class Test>
  WFRT_HD void walk_scene(const SceneView& scene, Ray ray, Count& tally, Test&& test) const {
    if (scene.geometry.groups.empty()) return;
    structure.walk(0, ray, tally, [&](const Leaf& leaf) {
      if constexpr (form == Form::full) {
        if (kind_of(leaf.id) == PrimitiveKind::instance) {
          const Instance& instance = scene.geometry.instances[index_of(leaf.id)];
          Ray inner = ray_in_group(instance, ray);
          bool done = false;
          structure.walk(instance.group, inner, tally, [&](const Leaf& inner_leaf) {
            tally.add_shape();
            done = test(inner_leaf, index_of(leaf.id), inner);
            return done;
          });
          ray.t_max = inner.t_max;
          return done;
        }
      }
      tally.add_shape();
      return test(leaf, no_index, ray);
    });
  }
};

}  // namespace wfrt
