// Finds where a function changes sign along rays, by halving intervals until a bound on its slope rules out a crossing
// or they are short enough.
//
// Rays need very different numbers of steps. So a lane holds an interval of any ray, and a lane that finishes one takes
// the next from a stack that all share. Whether an interval is split depends only on itself, and so no result depends
// on the order.
#pragma once

#include "core/math/vector.h"

namespace wfrt::inline WFRT_TARGET {

// Positions along a ray count in whole units, so that halving is exact.
inline constexpr int search_depth = 30;
inline constexpr int search_units = 1 << search_depth;

struct SearchInterval {
  UInt ray;  // its lane
  Int start, length;
  Float at_start, at_end;  // the function is negative inside
  Float max_change;        // the bound on its slope, over the whole ray

  WFRT_INLINE Mask crosses() const { return (at_start < 0) != (at_end < 0); }
};

class IntervalStack {
  static constexpr std::size_t words = words_in<SearchInterval>;
  static constexpr Index roomy_size = 16 * (lane_count - 1);
  // Each lane can push once for each level of halving.
  static constexpr Index capacity = lane_count == 1 ? search_depth : roomy_size + (lane_count + 2) * (search_depth + 1);

 public:
  // The memory lies apart, or a GPU would keep the stack's size in local memory with it.
  using Memory = std::uint32_t[words][capacity];
  WFRT_INLINE explicit IntervalStack(Memory& memory) : words_(memory) {}

  WFRT_INLINE void push(const SearchInterval& intervals, Mask lanes) {
    if (none(lanes)) return;
    const UInt order = compressed_lanes(lanes);
    for (std::size_t word = first_word; word < words; ++word)
      store_lanes(&words_[word][size_], permute(get_word(intervals, word), order));
    size_ += count_lanes(lanes);
  }

  // Keeps the busy lanes' intervals, and fills the other lanes. Returns the lanes that then have one.
  WFRT_INLINE Mask refill(SearchInterval& intervals, Mask busy) {
    // A stack that has grown this high takes on only one interval at a time, which bounds it.
    const bool crowded = size_ > roomy_size;
    if (size_ == 0 || (crowded && any(busy))) return busy;
    push(intervals, busy);
    const Index count = min<Index>(size_, crowded ? 1 : lane_count);
    size_ -= count;
    for (std::size_t word = first_word; word < words; ++word)
      set_word(intervals, word, load_lanes(&words_[word][size_]));
    const Mask filled = first_lanes(count);
    intervals.ray = select(filled, intervals.ray, 0U);
    return filled;
  }

 private:
  // A single lane need not note its ray.
  static constexpr std::size_t first_word = lane_count == 1 ? 1 : 0;

  Memory& words_;
  Index size_ = 0;
};

// Stands for a function's NaN, and for all that is larger.
inline constexpr float huge_value = 1e30F;

struct SearchLimits {
  Int finest;          // for each ray, intervals shorter than this are not split
  Int end;             // for each ray, intervals from here on are not wanted. `report` may lower it
  float overestimate;  // if not 0, a steeper slope than the bound raises the bound to this multiple of itself
  bool first_only;     // each ray wants only its first crossing
};

// value(rays, positions, lanes) evaluates the function. report(ray, position) hears the far end of each finest interval
// that has a crossing, in no particular order.
template <class Value, class Report>
WFRT_INLINE void search_intervals(SearchInterval current, Mask busy, const SearchLimits& limits, Value&& value,
                                  Report&& report) {
  // With any max_gradient, a ray takes at most 2^15 steps where it finds no change of sign.
  constexpr int finest_without_crossing = search_units >> 15;
  const auto may_cross = [&](SearchInterval& interval, Int finest) {
    const Float share = Float(interval.length) * (1.0F / search_units);
    // Where only one end is undefined, the other tells nothing of what lies between.
    const Mask known = (interval.at_start == huge_value) == (interval.at_end == huge_value);
    if (limits.overestimate > 0) {
      const Float change = abs(interval.at_end - interval.at_start) / share;
      interval.max_change =
          select(known && change > interval.max_change, limits.overestimate * change, interval.max_change);
    }
    return interval.crosses() || (interval.length >= max(finest, finest_without_crossing + 1) &&
                                  !(known && abs(interval.at_start + interval.at_end) >= interval.max_change * share));
  };

  IntervalStack::Memory memory;
  IntervalStack stack(memory);
  busy &= may_cross(current, limits.finest);
  for (;;) {
    if (!all(busy)) busy = stack.refill(current, busy);
    if (none(busy)) return;
    const Int finest = permute(limits.finest, current.ray);
    busy &= current.start < permute(limits.end, current.ray);
    const Mask done = busy && current.length < finest;
    for_each_lane(done, [&](int lane) {
      report(static_cast<int>(get_lane(current.ray, lane)),
             get_lane(current.start, lane) + get_lane(current.length, lane));
    });
    busy &= !done;
    if (none(busy)) continue;

    current.length = current.length >> 1;
    SearchInterval far = current;
    far.start += current.length;
    current.at_end = far.at_start = value(current.ray, far.start, busy);
    const Mask keeps_near = busy && may_cross(current, finest);
    const Mask keeps_far = busy && may_cross(far, finest) && !(limits.first_only && current.crosses());
    stack.push(far, keeps_near && keeps_far);
    assign_where(!keeps_near, current, far);
    busy = keeps_near || keeps_far;
  }
}

}  // namespace wfrt::inline WFRT_TARGET
