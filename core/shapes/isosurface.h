#pragma once

#include "core/function/function.h"
#include "core/shapes/container.h"

namespace wfrt {

// Inside where a function is below the threshold, within the container. NaN is outside.
struct IsosurfaceShape : ShapeRecord {
  enum Part : Index { surface, cut };

  Container container;
  double threshold = 0;
  double accuracy = 0.001;
  double max_gradient = 1.1;
  double overestimate = 0;  // a steeper slope on a ray raises its max_gradient to this multiple of that slope
  Index function = 0;

  WFRT_OUTLINE bool hit(const ShapeUse& use, const ShapeRay& ray, ShapeHit& hit) const {
    const Stretch near = container.stretch(ray);
    if (near.misses(ray)) return false;
    const auto sample = [&](double t) { return Sample{t, value(use, ray.at(t))}; };
    NearestCrossing nearest(ray, hit);
    const Sample first = sample(max(near.enter, ray.t_min));
    if (use.capped() && first.inside()) nearest.offer(near.enter, cut);
    if (nearest.found()) return true;
    // The samples do not depend on t_max, so that neither does the hit.
    const Sample last = sample(near.leave);
    nearest.offer(search(sample, first, last, length(ray.direction), ray.t_max), surface);
    if (use.capped() && last.inside()) nearest.offer(near.leave, cut);
    return nearest.found();
  }
  // In place of `contains`, since a function may ask this through an `object` pattern.
  template <int levels>
  WFRT_HD bool nested_contains(const SceneView& scene, Vec3d point) const {
    return container.contains(point) && nested_function_at<levels>(scene, function, point) < threshold;
  }
  // Differences over `accuracy`, as in POV-Ray, whose scenes use it to soften fine detail.
  WFRT_OUTLINE ShapeNormals normals(const ShapeUse& use, Vec3d p, Index part) const {
    if (part == cut) return flat_normals(container.normal(p));
    const double here = value(use, p);
    const Vec3d rise{value(use, p + Vec3d{accuracy, 0, 0}), value(use, p + Vec3d{0, accuracy, 0}),
                     value(use, p + Vec3d{0, 0, accuracy})};
    const Vec3d gradient = rise - Vec3d::all(here);
    return flat_normals(largest(abs(gradient)) > 0 ? gradient / largest(abs(gradient)) : Vec3d{1, 0, 0}, accuracy);
  }

 private:
  static constexpr double huge = 1e30;  // stands for NaN too

  struct Sample {
    double t, value;

    WFRT_HD bool inside() const { return value < 0; }
  };

  WFRT_HD double value(const ShapeUse& use, Vec3d point) const {
    const double excess = function_at(use.scene, function, point) - threshold;
    return excess < huge ? max(excess, -huge) : huge;
  }

  // Halves stretches, nearest first, until max_gradient rules out a crossing or they are shorter than `accuracy`.
  // Returns infinity if there is no crossing before t_max.
  template <class Sampler>
  WFRT_HD double search(Sampler&& sample, Sample from, Sample last, double speed, double t_max) const {
    // These bound the work on one ray, whatever the accuracy and max_gradient.
    constexpr int max_depth = 32, patience = 1 << 14;
    const double whole = last.t - from.t, hurried = whole / patience;
    const double shortest = max(accuracy / speed, max(whole * 1e-9, std::abs(last.t) * 1e-14 + 1e-300));
    double steepest = max_gradient * speed;
    Sample ahead[max_depth];
    ahead[0] = last;
    for (int count = 1, samples = 0; count > 0 && from.t < t_max;) {
      const Sample to = ahead[count - 1];
      const double width = to.t - from.t;
      const bool crossed = from.inside() != to.inside(), finest = !(width >= shortest) || count == max_depth;
      // The hit is on the far side of the crossing, so that a search from there does not find it again.
      if (crossed && finest) return to.t;
      const double rise = std::abs(to.value - from.value);
      // Where only one end is undefined, the other tells nothing of what lies between.
      const bool known = (from.value == huge) == (to.value == huge);
      if (overestimate > 0 && known && rise > steepest * width) steepest = overestimate * rise / width;
      const bool skipped = finest || (samples > patience && width < hurried);
      if (!crossed && (skipped || (known && std::abs(from.value + to.value) >= steepest * width))) {
        from = to;
        --count;
      } else {
        ahead[count++] = sample(from.t + 0.5 * width);
        ++samples;
      }
    }
    return infinity;
  }
};

}  // namespace wfrt
