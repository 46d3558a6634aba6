// Map positions and pigments, compiled once for each level of core/scene/nesting.h.
#include "core/texture/pigment.h"

#include "core/scene/nesting.h"
#include "core/texture/blend.h"
#include "core/texture/patterns/single_point.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// Not for a pigment_pattern.
template <int levels>
WFRT_HD Float direct_position(const SceneView& scene, const Pattern& pattern, const Double3& point,
                              const PatternHit* hit, Mask active) {
  if constexpr (compiled_with(feature::nested_textures)) {
    if (pattern.kind == PatternKind::object)
      return apply_wave(pattern, select(node_contains<levels>(scene, pattern.source, point, active), 1.0, 0.0));
    if constexpr (levels > 0) {
      if (pattern.kind == PatternKind::function) {
        const Double value = function_at<levels - 1>(scene, pattern.source, point, active);
        return apply_wave(pattern, select(value > 1, frac(value), value));
      }
    }
  }
  return apply_wave(pattern, raw_value(scene, pattern, point, hit, active));
}

// Most pigments are one pattern with a colour map, and need no walk.
template <int levels>
WFRT_HD RgbftLanes mapped_colour(const SceneView& scene, const Pattern& pattern, Double3 point, const PatternHit* hit,
                                 Mask active) {
  warp_point(scene, pattern, point, active);
  return colour_in_map(scene, pattern.entries, direct_position<levels>(scene, pattern, point, hit, active), active);
}

WFRT_HD_NOINLINE RgbftLanes image_map(const SceneView& scene, const Pattern& pattern, Double3 point,
                                      const PatternHit* hit, Mask active) {
  warp_point(scene, pattern, point, active);
  RgbftLanes colour;
  for_each_lane(active, [&](int lane) {
    set_lane(
        colour, lane,
        image_colour(scene, pattern.source, get_lane(point, lane), hit != nullptr ? get_lane(hit->uv, lane) : Vec2d{}));
  });
  return colour;
}

// The map position of a pigment_pattern whose pigment has this colour.
WFRT_HD_NOINLINE Float position_of_colour(const SceneView& scene, const Pattern& pattern, const RgbftLanes& colour) {
  const Pattern& pigment = scene.texturing.patterns[pattern.source];
  const bool may_end = pigment.kind == PatternKind::image && scene.texturing.images[pigment.source].placing.once;
  const Mask uncovered = may_end && colour == RgbftLanes(Rgbft{white(), 0, 1});
  return apply_wave(pattern, select(uncovered, 0.0F, luminance(colour.colour)));
}

// A pigment is linear in its leaves, so the walk sums them, each by the product of the shares above it. A
// pigment_pattern sets that sum aside while its own pigment is walked.
template <int levels>
WFRT_HD_NOINLINE RgbftLanes walk_pigment(const SceneView& scene, Index pigment, Double3 point, const PatternHit* hit,
                                         Mask active) {
  struct Frame {
    const Pattern* waiting;  // a pigment_pattern whose pigment is being walked
    MapCursor cursor;
    Double3 point;  // in the space of the entries
    Float share;
    Mask lanes;
    RgbftLanes aside;
  };
  MapStack<Frame> stack;
  RgbftLanes sum;
  for (Float share = 1;;) {
    const auto add = [&](const RgbftLanes& colour) { assign_where(active, sum, sum + colour * share); };
    const auto push = [&](const Pattern* waiting) -> Frame& {
      Frame& frame = stack.push();
      frame.waiting = waiting;
      frame.point = point;
      frame.share = share;
      frame.lanes = active;
      return frame;
    };
    const Pattern& pattern = scene.texturing.patterns[pigment];
    if ((pattern.flags & has_colour_map) != 0) {
      add(mapped_colour<levels>(scene, pattern, point, hit, active));
    } else if (pattern.kind == PatternKind::image) {
      add(image_map(scene, pattern, point, hit, active));
    } else if (pattern.kind == PatternKind::pigment_pattern) {
      warp_point(scene, pattern, point, active);
      push(&pattern).aside = sum;
      sum = {};
      pigment = pattern.source;
      share = 1;
      continue;
    } else {
      const MapCursor cursor = enter_map(scene, pattern, hit, point, active, [&](const Double3& inner) {
        return direct_position<levels>(scene, pattern, inner, hit, active);
      });
      push(nullptr).cursor = cursor;
    }

    for (pigment = no_index; pigment == no_index;) {
      if (stack.empty()) return sum;
      Frame& frame = stack.top();
      if (frame.waiting != nullptr) {
        const Float position = position_of_colour(scene, *frame.waiting, sum);
        frame.cursor = {blend_at(scene, frame.waiting->entries, position, frame.lanes), frame.lanes};
        frame.waiting = nullptr;
        sum = frame.aside;
      }
      const MapCursor::Step step = frame.cursor.take(scene);
      pigment = step.entry.child;
      point = frame.point;
      share = frame.share * step.share;
      active = step.lanes;
      if (frame.cursor.done()) stack.pop();
      if (pigment == no_index) add(step.entry.colour);
    }
  }
}

template <int levels>
WFRT_HD RgbftLanes pigment_at_level(const SceneView& scene, Index pigment, const Double3& point, const PatternHit* hit,
                                    Mask active) {
  const Pattern& pattern = scene.texturing.patterns[pigment];
  if constexpr (compiled_with(feature::nested_textures)) {
    if ((pattern.flags & has_colour_map) == 0) return walk_pigment<levels>(scene, pigment, point, hit, active);
  }
  return mapped_colour<levels>(scene, pattern, point, hit, active);
}

template <int levels>
WFRT_HD Float position_at_level(const SceneView& scene, const Pattern& pattern, const Double3& point,
                                const PatternHit* hit, Mask active) {
  if constexpr (compiled_with(feature::nested_textures)) {
    if (pattern.kind == PatternKind::pigment_pattern)
      return position_of_colour(scene, pattern, pigment_at_level<levels>(scene, pattern.source, point, hit, active));
  }
  return direct_position<levels>(scene, pattern, point, hit, active);
}

}  // namespace

template <int levels>
WFRT_HD_NOINLINE Float nested_pattern_at(const SceneView& scene, Index pattern, const Double3& point, Mask active) {
  Double3 inner = point;
  warp_point(scene, scene.texturing.patterns[pattern], inner, active);
  return position_at_level<levels>(scene, scene.texturing.patterns[pattern], inner, nullptr, active);
}

template <int levels>
WFRT_HD_NOINLINE RgbftLanes nested_pigment_at(const SceneView& scene, Index pigment, const Double3& point,
                                              Mask active) {
  return pigment_at_level<levels>(scene, pigment, point, nullptr, active);
}

#ifndef __CUDACC__
template Float nested_pattern_at<0>(const SceneView&, Index, const Double3&, Mask);
template Float nested_pattern_at<1>(const SceneView&, Index, const Double3&, Mask);
template Float nested_pattern_at<2>(const SceneView&, Index, const Double3&, Mask);
template RgbftLanes nested_pigment_at<0>(const SceneView&, Index, const Double3&, Mask);
template RgbftLanes nested_pigment_at<1>(const SceneView&, Index, const Double3&, Mask);
template RgbftLanes nested_pigment_at<2>(const SceneView&, Index, const Double3&, Mask);
#endif

WFRT_HD_NOINLINE Float map_position(const SceneView& scene, const Pattern& pattern, const Double3& point,
                                    const PatternHit* hit, Mask active) {
  return position_at_level<max_pattern_nesting>(scene, pattern, point, hit, active);
}

WFRT_HD_NOINLINE RgbftLanes pigment_at(const SceneView& scene, Index pigment, const Double3& point,
                                       const PatternHit* hit, Mask active) {
  return pigment_at_level<max_pattern_nesting>(scene, pigment, point, hit, active);
}

}  // namespace wfrt::inline WFRT_TARGET
