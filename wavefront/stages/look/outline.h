#pragma once

#include "wavefront/stages/look/camera_chart.h"
#include "wavefront/stages/look/opaque_hits.h"

namespace wfrt::inline WFRT_TARGET {

// Draws a dark line about each silhouette. Pairs of rays run on opposite sides of each ray (after Choudhury and
// Parker's feature lines). The line lies on what is behind an object, so that thin objects keep their colour.
//   reads   rays, hits
//   writes  each path's throughput and alpha
struct DrawOutlines {
  static constexpr const char* name = "draw_outlines";
  static constexpr StageKind kind = StageKind::intersect;

  CameraChart chart;
  bool behind_glass;  // the rays have crossed clear surfaces, which got their lines before
  RayQueue wave;
  Queue<HitLanes> hits;

  template <class Tracer>
  WFRT_HD void operator()(const SceneView& scene, const Tracer& tracer, Index slot, Mask active) const {
    constexpr int pairs = 3;
    constexpr float least_step = 7;  // in widths of the line
    constexpr float ink = 0.03F;
    const RayLanes ray = wave.rays().load(slot);
    active &= ray.t_max > 0 && ray.kind == direct_ray;
    if (none(active)) return;
    const float width = scene.settings.look.outline_width, spread = chart.spread() * width;
    const Float t = hits.load(slot).t, apart = chart.height_at(chart.depth_of(ray.origin)) * width;
    Float3 across, along;
    orthonormal_basis(ray.direction, across, along);

    Mask lined = false;
    for (int pair = 0; pair < pairs; ++pair) {
      const float turns = static_cast<float>(pair) / (2 * pairs);
      const Float3 aside = across * cos_turns(turns) + along * sin_turns(turns);
      Float nearer = infinity, farther = 0;
      for (int side = -1; side <= 1; side += 2) {
        RayLanes beside = ray;
        beside.origin += aside * (apart * static_cast<float>(side));
        beside.direction = normalize(ray.direction + aside * (spread * static_cast<float>(side)));
        const Float found = nearest_opaque(scene, tracer, beside, behind_glass, active && !lined).hit.t;
        nearer = min(nearer, found);
        farther = max(farther, found);
      }
      // A slope is nearer on one side by as much as it is farther on the other.
      const Float slope = select(farther > t, farther - t, 0.0F);
      lined |= active && nearer < infinity && t - nearer > slope + least_step * (apart + spread * nearer);
    }
    if (none(lined)) return;
    const Path path = wave.paths().load(slot);
    wave.paths().store(slot, &Path::throughput, select(lined, path.throughput * ink, path.throughput));
    wave.paths().store(slot, &Path::alpha, select(lined, 0.0F, path.alpha));
  }
};

}  // namespace wfrt::inline WFRT_TARGET
