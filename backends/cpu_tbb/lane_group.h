// Some lanes of a block: the CPU's side of wavefront/lanes.h.
#pragma once

#include "backends/cpu_tbb/simd.h"

namespace wfrt {

struct LaneGroup {
  template <class T>
  class Values {
   public:
    // Clearing the block would cost as much as using it. This tells the compiler that any bits will do.
    Values() { asm("" : "=m"(block_)); }

    T operator[](Slot slot) const { return queue()[Slot(0, slot.lane)]; }
    template <class Place>
    void store(Place slot, const T& value) {
      slot.block = 0;
      queue().store(slot, value);
    }

   private:
    Queue<T> queue() const { return {&block_}; }

    mutable typename Queue<T>::Block block_;
  };

  Index block;
  std::uint32_t lanes;

  explicit operator bool() const { return lanes != 0; }
  LaneGroup without(const LaneGroup& others) const { return {block, lanes & ~others.lanes}; }

  template <class Test>
  LaneGroup where(const Test& test) const {
    return {block, lanes == 0 ? 0 : lanes & lanes_where([&](Index lane) { return test(Slot(block, lane)); })};
  }

  template <class Body>
  void together(const Body& body) const {
    if (lanes != 0) for_each_lane([&](Index lane) { body(MaskedSlot{{block, lane}, 0U - (lanes >> lane & 1)}); });
  }

  template <class Body>
  void in_turn(const Body& body) const {
    for_each_bit(lanes, [&](Index lane) { body(Slot(block, lane)); });
  }

  template <class Key, class Body>
  void by(const Key& key_of, const Body& body) const {
    for (LaneGroup left = *this; left;) {
      const auto key = key_of(left.first());
      const LaneGroup same = left.where([&](Slot slot) { return key_of(slot) == key; });
      body(key, same);
      left = left.without(same);
    }
  }

  // Lanes with one key share the work. Once few do, the rest go alone, so that their cache misses overlap.
  template <class Target, class Key, class LookUp>
  void fetch(Target& target, const Key& key_of, const LookUp& look_up) const {
    constexpr int least_to_share = 3;
    LaneGroup left = *this;
    while (left) {
      const auto key = key_of(left.first());
      const LaneGroup same = left.where([&](Slot slot) { return key_of(slot) == key; });
      if (std::popcount(same.lanes) < least_to_share) break;
      auto value = look_up(key);
      same.together([&](auto slot) { target.store(slot, value); });
      left = left.without(same);
    }
    left.in_turn([&](Slot slot) { target.store(slot, look_up(key_of(slot))); });
  }

 private:
  Slot first() const { return {block, static_cast<Index>(std::countr_zero(lanes))}; }
};

}  // namespace wfrt
