// Looking up a map: which of its entries count at a point, and for how much.
#pragma once

#include "core/math/fast_math.h"
#include "core/texture/patterns/pattern.h"
#include "core/texture/patterns/warp.h"

namespace wfrt::inline WFRT_TARGET {

// From a pattern's raw value to its position in the map, by its frequency, phase and wave form.
WFRT_HD_NOINLINE Float apply_wave(const Pattern& pattern, Double value);

// One entry, or two neighbours.
struct Blend {
  UInt first, last;
  Float last_share;
};

// Entries need not be sorted.
WFRT_HD_NOINLINE Blend blend_at(const SceneView& scene, Range map, Float position, Mask active);
WFRT_HD_NOINLINE RgbftLanes colour_in_map(const SceneView& scene, Range map, Float position, Mask active);

// Goes through the entries of a map that some lane needs, in ascending order.
class MapCursor {
 public:
  struct Step {
    const MapEntry& entry;
    Float share;
    Mask lanes;
  };

  MapCursor() = default;
  WFRT_INLINE MapCursor(const Blend& blend, Mask active, bool average = false)
      : next_(select(active, blend.first, UInt(no_index))),
        last_(blend.last),
        last_share_(blend.last_share),
        average_(average) {}

  WFRT_INLINE bool done() const { return all(next_ == no_index); }
  WFRT_INLINE Step take(const SceneView& scene) {
    const Index index = min_lane(next_);
    const MapEntry& entry = scene.texturing.entries[index];
    const Mask lanes = next_ == index, is_last = last_ == index;
    next_ = select(lanes, select(is_last, no_index, index + 1), next_);
    return {entry, average_ ? Float(entry.position) : select(is_last, last_share_, 1 - last_share_), lanes};
  }

 private:
  UInt next_, last_;
  Float last_share_;
  bool average_;  // each entry holds its own share
};

// Moves `point` from the space about a pattern to that of its entries. position(point) gives the map position.
template <class Position>
WFRT_INLINE MapCursor enter_map(const SceneView& scene, const Pattern& pattern, const PatternHit* hit, Double3& point,
                                Mask active, Position&& position) {
  const Blend whole{pattern.entries.first, pattern.entries.end() - 1, 1};
  if (pattern.kind == PatternKind::uv_mapping) {
    point = hit != nullptr ? Double3{hit->uv.x, hit->uv.y, 0} : Double3{};
    return {whole, active};
  }
  warp_point(scene, pattern, point, active);
  if (pattern.kind == PatternKind::average) return {whole, active, true};
  return {blend_at(scene, pattern.entries, position(point), active), active};
}

// The maps that a walk is within. Its room is not cleared when the walk begins.
template <class Frame>
class MapStack {
 public:
  WFRT_HD MapStack() {}
  WFRT_HD bool empty() const { return size_ == 0; }
  WFRT_HD Frame& top() { return frames_[size_ - 1]; }
  WFRT_HD Frame& push() { return frames_[size_++]; }
  WFRT_HD void pop() { --size_; }

 private:
  union {
    Frame frames_[max_map_depth];
  };
  int size_ = 0;
};

}  // namespace wfrt::inline WFRT_TARGET
