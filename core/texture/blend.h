// Looking up a map: which of its entries count at a point, and for how much.
#pragma once

#include "core/texture/evaluation.h"

namespace wfrt {

WFRT_HD inline float shaped_by_wave(const Pattern& pattern, double value) {
  if (pattern.frequency != 0) {
    // The period is a little over 1, so that 1 stays at the top of the map.
    constexpr double period = 1.00001;
    value = value * pattern.frequency + pattern.phase;
    value -= std::copysign(period * nearest_whole(std::abs(value) * (1 / period) - 0.5), value);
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

// A run of entries that a walk through nested maps has yet to visit.
struct Blend {
  Index next, end;
  float last_share;  // negative where each entry holds its own share

  WFRT_HD bool single() const { return next + 1 == end; }
  // The share of the entry at `next`.
  WFRT_HD float share(const MapEntry& entry) const {
    return last_share < 0 ? entry.position : single() ? last_share : 1 - last_share;
  }
};

// One entry or two neighbours. Entries need not be sorted.
WFRT_HD inline Blend blend_at(const SceneView& scene, Range map, float position) {
  const auto& entries = scene.texturing.entries;
  const Index last = map.end() - 1;
  if (!(position < entries[last].position)) return {last, last + 1, 1};
  Index above = map.first;
  while (entries[above].position < position) ++above;
  if (above == map.first || entries[above].position == position) return {above, above + 1, 1};
  const float below = entries[above - 1].position;
  return {above - 1, above + 1, (position - below) / (entries[above].position - below)};
}

WFRT_HD inline Rgbft colour_in_map(const SceneView& scene, Range map, float position) {
  const Blend blend = blend_at(scene, map, position);
  const Rgbft& first = scene.texturing.entries[blend.next].colour;
  return blend.single() ? first : mix(first, scene.texturing.entries[blend.next + 1].colour, blend.last_share);
}

// Whether a pigment's colour is that of its raw_value in its map.
WFRT_HD inline bool maps_raw_value(const Pattern& pattern) {
  return (pattern.flags & has_colour_map) != 0 && pattern.kind != PatternKind::function &&
         pattern.kind != PatternKind::object;
}

// Moves `point` from the space about a pattern to that of its entries. position(point) gives the map position.
template <class Position>
WFRT_HD inline Blend enter_map(const SceneView& scene, const Pattern& pattern, const PatternHit& surface, Vec3d& point,
                               Position&& position) {
  if (pattern.kind == PatternKind::uv_mapping) {
    point = {surface.uv.x, surface.uv.y, 0};
    return {pattern.entries.first, pattern.entries.end(), 1};
  }
  point = pattern_point(scene, pattern, point);
  if (pattern.kind == PatternKind::average) return {pattern.entries.first, pattern.entries.end(), -1};
  return blend_at(scene, pattern.entries, position(point));
}

WFRT_HD inline Blend enter_map(const SceneView& scene, const Pattern& pattern, const PatternHit& surface,
                               Vec3d& point) {
  return enter_map(scene, pattern, surface, point,
                   [&](Vec3d inner) { return map_position(scene, pattern, inner, surface); });
}

// Room for a walk's frames that is not cleared when the walk begins.
template <class Frame>
class MapStack {
 public:
  WFRT_HD MapStack() {}
  WFRT_HD bool empty() const { return size_ == 0; }
  WFRT_HD Frame& top() { return frames_[size_ - 1]; }
  WFRT_HD void push(const Frame& frame) { frames_[size_++] = frame; }
  WFRT_HD void pop() { --size_; }

 private:
  union {
    Frame frames_[max_map_depth];
  };
  int size_ = 0;
};

}  // namespace wfrt
