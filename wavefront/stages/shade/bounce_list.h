#pragma once

#include "wavefront/queues/stage.h"

namespace wfrt::inline WFRT_TARGET {

// The rays that some hits ask for. Those of several layers or blended textures that go the same way become one.
class BounceList {
 public:
  WFRT_INLINE BounceList(const QueueList<Bounce>& rows, Index slot, float adc_bailout, Counters* counters)
      : rows_(rows), slot_(slot), adc_bailout_(adc_bailout), counters_(counters) {}

  WFRT_INLINE Mask worth_tracing(Float importance) const { return importance > 0 && importance >= adc_bailout_; }

  WFRT_INLINE void add(const Bounce& bounce, Mask lanes) {
    lanes &= worth_tracing(bounce.importance);
    if (any(lanes)) insert(bounce, lanes);
  }

  UInt count = 0;

 private:
  WFRT_HD_NOINLINE void insert(const Bounce& bounce, Mask lanes) {
    // Looking further would make the cost of an average of many textures grow with the square of their number.
    constexpr Index rows_to_search = 8;
    for (Index n = 0; n < rows_to_search && any(lanes && Int(count) > static_cast<int>(n)); ++n) {
      const Bounce other = rows_[n].load(slot_);
      const Mask merges = lanes && Int(count) > static_cast<int>(n) && other.can_merge(bounce);
      if (any(merges)) rows_[n].store(slot_, bounce.merged(other), merges);
      lanes &= !merges;
    }
    if (!rows_.append(slot_, count, bounce, lanes)) atomic_or(&counters_->overflows, bounce_overflow);
  }

  const QueueList<Bounce>& rows_;
  Index slot_;
  float adc_bailout_;
  Counters* counters_;
};

}  // namespace wfrt::inline WFRT_TARGET
