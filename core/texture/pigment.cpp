// Map positions and pigments, compiled once for each level of nesting.h.
#include "core/csg.h"
#include "core/texture/blend.h"
#include "core/texture/quad.h"

namespace wfrt {
namespace {

// Not for a pigment_pattern.
template <int levels>
WFRT_HD inline double direct_value(const SceneView& scene, const Pattern& pattern, Vec3d point,
                                   const PatternHit& surface) {
  if (pattern.kind == PatternKind::object) return node_contains<levels>(scene, pattern.source, point) ? 1 : 0;
  if constexpr (levels > 0) {
    if (pattern.kind == PatternKind::function) {
      const double value = nested_function_at<levels - 1>(scene, pattern.source, point);
      return value > 1 ? frac(value) : value;
    }
  }
  return raw_value(scene, pattern, point, surface);
}

template <int levels>
WFRT_HD inline float direct_position(const SceneView& scene, const Pattern& pattern, Vec3d point,
                                     const PatternHit& surface) {
  return shaped_by_wave(pattern, direct_value<levels>(scene, pattern, point, surface));
}

// Most pigments are one pattern with a colour map, and need no walk.
template <int levels>
WFRT_HD inline Rgbft mapped_colour(const SceneView& scene, const Pattern& pattern, Vec3d point,
                                   const PatternHit& surface) {
  const float position = direct_position<levels>(scene, pattern, pattern_point(scene, pattern, point), surface);
  return colour_in_map(scene, pattern.entries, position);
}

// The value of a pigment_pattern whose pigment has this colour.
WFRT_HD inline float pigment_value(const SceneView& scene, const Pattern& pattern, const Rgbft& colour) {
  const Pattern& pigment = scene.texturing.patterns[pattern.source];
  const bool uncovered = pigment.kind == PatternKind::image && colour == Rgbft{white(), 0, 1} &&
                         scene.texturing.images[pigment.source].placing.once;
  return uncovered ? 0 : grey(colour.colour);
}

// A pigment is linear in its leaves, so the walk sums them, each by the product of the shares above it. A
// pigment_pattern sets that sum aside while its own pigment is walked.
template <int levels>
class PigmentWalk {
 public:
  WFRT_HD PigmentWalk(const SceneView& scene, const PatternHit& surface) : scene_(scene), surface_(surface) {}

  WFRT_HD Rgbft colour(Index pigment, Vec3d point) {
    for (Step step{pigment, 1, point}; step.pigment != no_index;) step = enter(step);
    return sum_;
  }

 private:
  struct Step {
    Index pigment;
    float share;
    Vec3d point;
  };
  struct Frame {
    Step map;     // its point is that of the entries
    Blend blend;  // empty while it waits for its own pigment
    Rgbft aside;
  };

  WFRT_HD Step enter(Step step) {
    const Pattern& pattern = scene_.texturing.patterns[step.pigment];
    if ((pattern.flags & has_colour_map) != 0) {
      add(mapped_colour<levels>(scene_, pattern, step.point, surface_), step.share);
    } else if (pattern.kind == PatternKind::image) {
      add(image_colour(scene_, pattern.source, pattern_point(scene_, pattern, step.point), surface_), step.share);
    } else if (pattern.kind == PatternKind::pigment_pattern) {
      step.point = pattern_point(scene_, pattern, step.point);
      stack_.push({step, {}, sum_});
      sum_ = {};
      return {pattern.source, 1, step.point};
    } else {
      const Blend blend = enter_map(scene_, pattern, surface_, step.point, [&](Vec3d inner) {
        return direct_position<levels>(scene_, pattern, inner, surface_);
      });
      stack_.push({step, blend, {}});
    }
    return next_step();
  }

  WFRT_HD Step next_step() {
    while (!stack_.empty()) {
      Frame& frame = stack_.top();
      if (frame.blend.next == frame.blend.end) {
        const Pattern& pattern = scene_.texturing.patterns[frame.map.pigment];
        frame.blend = blend_at(scene_, pattern.entries, shaped_by_wave(pattern, pigment_value(scene_, pattern, sum_)));
        sum_ = frame.aside;
      }
      const MapEntry& entry = scene_.texturing.entries[frame.blend.next];
      const Step step{entry.child, frame.map.share * frame.blend.share(entry), frame.map.point};
      if (++frame.blend.next == frame.blend.end) stack_.pop();
      if (step.pigment != no_index) return step;
      add(entry.colour, step.share);
    }
    return {no_index, 0, {}};
  }

  WFRT_HD void add(const Rgbft& colour, float share) { sum_ = sum_ + colour * share; }

  const SceneView& scene_;
  const PatternHit& surface_;
  Rgbft sum_;
  MapStack<Frame> stack_;
};

template <int levels>
WFRT_OUTLINE WFRT_APART Rgbft walk_pigment(const SceneView& scene, Index pigment, Vec3d point,
                                           const PatternHit& surface) {
  return PigmentWalk<levels>(scene, surface).colour(pigment, point);
}

template <int levels>
WFRT_HD inline Rgbft pigment_at_level(const SceneView& scene, Index pigment, Vec3d point, const PatternHit& surface) {
  const Pattern& pattern = scene.texturing.patterns[pigment];
  if ((pattern.flags & has_colour_map) != 0) return mapped_colour<levels>(scene, pattern, point, surface);
  return walk_pigment<levels>(scene, pigment, point, surface);
}

template <int levels>
WFRT_HD inline float position_at_level(const SceneView& scene, const Pattern& pattern, Vec3d point,
                                       const PatternHit& surface) {
  return shaped_by_wave(pattern,
                        pattern.kind == PatternKind::pigment_pattern
                            ? pigment_value(scene, pattern, walk_pigment<levels>(scene, pattern.source, point, surface))
                            : direct_value<levels>(scene, pattern, point, surface));
}

}  // namespace

template <int levels>
WFRT_OUTLINE float nested_pattern_at(const SceneView& scene, Index pattern, Vec3d point) {
  const Pattern& record = scene.texturing.patterns[pattern];
  return position_at_level<levels>(scene, record, pattern_point(scene, record, point), {});
}

template <int levels>
WFRT_OUTLINE Rgbft nested_pigment_at(const SceneView& scene, Index pigment, Vec3d point) {
  return pigment_at_level<levels>(scene, pigment, point, {});
}

#ifndef __CUDACC__
template float nested_pattern_at<0>(const SceneView&, Index, Vec3d);
template float nested_pattern_at<1>(const SceneView&, Index, Vec3d);
template float nested_pattern_at<2>(const SceneView&, Index, Vec3d);
template Rgbft nested_pigment_at<0>(const SceneView&, Index, Vec3d);
template Rgbft nested_pigment_at<1>(const SceneView&, Index, Vec3d);
template Rgbft nested_pigment_at<2>(const SceneView&, Index, Vec3d);
#endif

WFRT_OUTLINE float map_position(const SceneView& scene, const Pattern& pattern, const Vec3d& point,
                                const PatternHit& surface) {
  return position_at_level<max_pattern_nesting>(scene, pattern, point, surface);
}

WFRT_OUTLINE WFRT_QUAD_KERNEL Rgbft surface_pigment(const SceneView& scene, Index pigment, const Vec3d& point,
                                                    const PatternHit& surface) {
  return pigment_at_level<max_pattern_nesting>(scene, pigment, point, surface);
}

WFRT_OUTLINE Rgbft pigment_at(const SceneView& scene, Index pigment, Vec3d point) {
  return surface_pigment(scene, pigment, point, {});
}

}  // namespace wfrt
