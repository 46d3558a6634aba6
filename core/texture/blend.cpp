#include "core/texture/blend.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

// Each lane's first entry that is not below its position. It is the last entry for positions beyond that.
WFRT_INLINE UInt entry_above(const MapEntry* entries, Range map, Float position, Mask active) {
  const Index last = map.end() - 1;
  UInt above = last;
  active &= position < entries[last].position;
  for (Index i = map.first; i < last && any(active); ++i) {
    const Mask found = active && position <= entries[i].position;
    above = select(found, UInt(i), above);
    active &= !found;
  }
  return above;
}

// The lanes that lie between this entry and the one before, and their share of this one.
WFRT_INLINE Mask between_entries(const MapEntry* entries, Range map, Index above, Float position, Float& share) {
  if (above == map.first) return false;
  const float low = entries[above - 1].position, high = entries[above].position;
  share = (position - low) * (1 / (high - low));
  return position < high;
}

}  // namespace

WFRT_HD_NOINLINE Float apply_wave(const Pattern& pattern, Double value) {
  if (pattern.frequency != 0) {
    // The period is a little over 1, so that 1 stays at the top of the map.
    constexpr double period = 1.00001;
    value = value * pattern.frequency + pattern.phase;
    value -= copysign(period * round_to_nearest(abs(value) * (1 / period) - 0.5), value);
  }
  if (any(value < 0)) value = select(value < 0, frac(value), value);
  const auto v = Float(value);
  switch (pattern.wave) {
    case WaveForm::ramp: break;
    case WaveForm::sine: return 0.5F + 0.5F * sin_turns(value);
    case WaveForm::triangle: return Float(triangle_wave(value));
    case WaveForm::scallop: return abs(sin_turns(value * 0.5));
    case WaveForm::cubic: return v * v * (3 - 2 * v);
    case WaveForm::poly: return pow(v, Float(pattern.wave_exponent));
  }
  return v;
}

WFRT_HD_NOINLINE Blend blend_at(const SceneView& scene, Range map, Float position, Mask active) {
  const MapEntry* entries = scene.texturing.entries.data();
  const UInt above = entry_above(entries, map, position, active);
  Blend blend{above, above, 1};
  for_each_unique(above, active, [&](Index entry, Mask lanes) {
    Float share = 1;
    lanes &= between_entries(entries, map, entry, position, share);
    blend.first = select(lanes, UInt(entry - 1), blend.first);
    blend.last_share = select(lanes, share, blend.last_share);
  });
  return blend;
}

WFRT_HD_NOINLINE RgbftLanes colour_in_map(const SceneView& scene, Range map, Float position, Mask active) {
  const MapEntry* entries = scene.texturing.entries.data();
  RgbftLanes colour;
  for_each_unique(entry_above(entries, map, position, active), active, [&](Index entry, Mask lanes) {
    assign_where(lanes, colour, entries[entry].colour);
    Float share = 1;
    lanes &= between_entries(entries, map, entry, position, share);
    if (none(lanes)) return;
    const Rgbft& low = entries[entry - 1].colour;
    assign_where(lanes, colour, RgbftLanes(low) + RgbftLanes(entries[entry].colour - low) * share);
  });
  return colour;
}

}  // namespace wfrt::inline WFRT_TARGET
