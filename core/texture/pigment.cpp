// Map positions and pigments, compiled once for each level of nesting.h.
#include "core/csg.h"
#include "core/texture/blend.h"

namespace wfrt {
namespace {

WFRT_HD inline float shaped_by_wave(const Pattern& pattern, double value) {
  if (pattern.frequency != 0) {
    // The period is a little over 1, so that 1 stays at the top of the map.
    constexpr double period = 1.00001;
    value = value * pattern.frequency + pattern.phase;
    value -= std::copysign(period * std::floor(std::abs(value) * (1 / period)), value);
  }
  if (value < 0) value = frac(value);
  const auto v = static_cast<float>(value);
  switch (pattern.wave) {
    case WaveForm::ramp: return v;
    case WaveForm::sine: return 0.5F + 0.5F * cycle(value);
    case WaveForm::triangle: return static_cast<float>(triangle_wave(value));
    case WaveForm::scallop: return std::abs(cycle(value / 2));
    case WaveForm::cubic: return v * v * (3 - 2 * v);
    default: return std::pow(v, pattern.wave_exponent);
  }
}

// An object may be an isosurface, whose function could lead back here. Only the host can follow such a circle.
template <int levels>
WFRT_HD inline bool inside_pattern_object(const SceneView& scene, Index node, Vec3d point) {
#ifdef __CUDA_ARCH__
  if constexpr (levels < max_pattern_nesting) {
    return false;
  } else
#endif
    return node_contains(scene, node, point);
}

}  // namespace

template <int levels>
WFRT_OUTLINE Rgbft walk_pigment(const SceneView& scene, Index pigment, Vec3d point, const Surface& surface);

template <int levels>
WFRT_HD inline float position_at_level(const SceneView& scene, const Pattern& pattern, Vec3d point,
                                       const Surface& surface) {
  double value = 0;
  if (pattern.kind == PatternKind::function) {
    if constexpr (levels > 0)
      value = nested_function_at<min(levels, max_pattern_nesting) - 1>(scene, pattern.source, point);
    if (value > 1) value = frac(value);
  } else if (pattern.kind == PatternKind::pigment_pattern) {
    if constexpr (levels > 0) {
      const Pattern& pigment = scene.texturing.patterns[pattern.source];
      const Rgbft colour = walk_pigment<levels - 1>(scene, pattern.source, point, surface);
      const bool uncovered = pigment.kind == PatternKind::image && colour == Rgbft{white(), 0, 1} &&
                             scene.texturing.images[pigment.source].placing.once;
      value = uncovered ? 0 : grey(colour.colour);
    }
  } else if (pattern.kind == PatternKind::object) {
    value = inside_pattern_object<levels>(scene, pattern.source, point) ? 1 : 0;
  } else {
    value = raw_value(scene, pattern, point, surface);
  }
  return shaped_by_wave(pattern, value);
}

// A pigment is linear in its leaves, so the walk sums them, each by the product of the shares above it.
template <int levels>
WFRT_OUTLINE Rgbft walk_pigment(const SceneView& scene, Index pigment, Vec3d point, const Surface& surface) {
  struct Frame {
    Vec3d point;
    Blend blend;
    float share;
  };
  const auto& entries = scene.texturing.entries;
  MapStack<Frame> stack;
  Rgbft sum;
  for (float share = 1;;) {
    const Pattern& pattern = scene.texturing.patterns[pigment];
    if (pattern.kind == PatternKind::image) {
      sum = sum + image_colour(scene, pattern.source, pattern_point(scene, pattern, point), surface) * share;
    } else {
      const Blend blend = enter_map(scene, pattern, surface, point, [&](Vec3d inner) {
        return position_at_level<levels>(scene, pattern, inner, surface);
      });
      if (stack.empty() && share == 1 && (pattern.flags & has_colour_map) != 0) {
        return sum + mix(entries[blend.next].colour, entries[blend.end - 1].colour, blend.last_share);
      }
      stack.push({point, blend, share});
    }
    for (pigment = no_index; pigment == no_index;) {
      if (stack.empty()) return sum;
      Frame& frame = stack.top();
      const MapEntry& entry = entries[frame.blend.next];
      share = frame.share * frame.blend.share(entry);
      point = frame.point;
      if (++frame.blend.next == frame.blend.end) stack.pop();
      pigment = entry.child;
      if (pigment == no_index) sum = sum + entry.colour * share;
    }
  }
}

template <int levels>
WFRT_OUTLINE float nested_pattern_at(const SceneView& scene, Index pattern, Vec3d point) {
  const Pattern& record = scene.texturing.patterns[pattern];
  return position_at_level<levels>(scene, record, pattern_point(scene, record, point), {});
}

template <int levels>
WFRT_OUTLINE Rgbft nested_pigment_at(const SceneView& scene, Index pigment, Vec3d point) {
  return walk_pigment<levels>(scene, pigment, point, {});
}

#ifndef __CUDACC__
template float nested_pattern_at<0>(const SceneView&, Index, Vec3d);
template float nested_pattern_at<1>(const SceneView&, Index, Vec3d);
template float nested_pattern_at<2>(const SceneView&, Index, Vec3d);
template Rgbft nested_pigment_at<0>(const SceneView&, Index, Vec3d);
template Rgbft nested_pigment_at<1>(const SceneView&, Index, Vec3d);
template Rgbft nested_pigment_at<2>(const SceneView&, Index, Vec3d);
#endif

WFRT_OUTLINE float map_position(const SceneView& scene, const Pattern& pattern, Vec3d point, const Surface& surface) {
  return position_at_level<top_pattern_level>(scene, pattern, point, surface);
}

WFRT_OUTLINE Rgbft surface_pigment(const SceneView& scene, Index pigment, Vec3d point, const Surface& surface) {
  return walk_pigment<top_pattern_level>(scene, pigment, point, surface);
}

WFRT_OUTLINE Rgbft pigment_at(const SceneView& scene, Index pigment, Vec3d point) {
  return surface_pigment(scene, pigment, point, {});
}

}  // namespace wfrt
