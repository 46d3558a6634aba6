// Struct-of-arrays storage. A record is declared once, as a struct of lanes; a queue keeps each of its words in a row
// of its own. So the lanes of a word are one SIMD load, and a warp's threads read neighbouring addresses.
#pragma once

#include <cstddef>

#include "core/base/lanes.h"

namespace wfrt::inline WFRT_TARGET {

// Rays are made in blocks of this many: 4 x 4 pixels, or one request for gather rays. Every target's lanes divide it.
inline constexpr Index block_size = 16;

WFRT_HD constexpr Index blocks_for(Index items) { return (items + block_size - 1) / block_size; }

// `slot` is that of the first lane, and need not be aligned.
template <class Record>
struct Queue {
  static constexpr Index words = words_in<Record>;

  std::uint32_t* rows = nullptr;  // null where the scene has no need of the queue
  Index stride = 0;

  WFRT_HD explicit operator bool() const { return rows != nullptr; }

  // Words that the caller does not use are never read.
  WFRT_INLINE Record load(Index slot) const { return load_words<Record>(slot, 0); }
  WFRT_INLINE void store(Index slot, const Record& record) const { store_words(slot, 0, record); }
  WFRT_INLINE void store(Index slot, const Record& record, Mask lanes) const {
    WFRT_UNROLL
    for (Index word = 0; word < words; ++word) store_lanes(at(word, slot), get_word(record, word), lanes);
  }
  // Puts the mask's lanes side by side from `slot` on. It may overwrite up to lane_count slots.
  WFRT_INLINE void store_compressed(Index slot, const Record& record, Mask lanes) const {
    const UInt order = compressed_lanes(lanes);
    WFRT_UNROLL
    for (Index word = 0; word < words; ++word) store_lanes(at(word, slot), permute(get_word(record, word), order));
  }

  // One member alone.
  template <class Member, class Owner>
  WFRT_INLINE Member load(Index slot, Member Owner::*member) const {
    return load_words<Member>(slot, word_of(member));
  }
  template <class Member, class Owner>
  WFRT_INLINE void store(Index slot, Member Owner::*member, const std::type_identity_t<Member>& value) const {
    store_words(slot, word_of(member), value);
  }

  WFRT_INLINE std::uint32_t* at(Index word, Index slot) const { return rows + std::size_t{word} * stride + slot; }

 private:
  template <class Member, class Owner>
  WFRT_INLINE static Index word_of(Member Owner::*member) {
    const Record record{};
    return static_cast<Index>(
        (reinterpret_cast<const char*>(&(record.*member)) - reinterpret_cast<const char*>(&record)) / sizeof(UInt));
  }
  template <class Value>
  WFRT_INLINE Value load_words(Index slot, Index first) const {
    Value value;
    WFRT_UNROLL
    for (Index word = 0; word < words_in<Value>; ++word) set_word(value, word, load_lanes(at(first + word, slot)));
    return value;
  }
  template <class Value>
  WFRT_INLINE void store_words(Index slot, Index first, const Value& value) const {
    WFRT_UNROLL
    for (Index word = 0; word < words_in<Value>; ++word) store_lanes(at(first + word, slot), get_word(value, word));
  }
};

// Several records for each slot: queue n holds the nth of each.
template <class Record>
struct QueueList {
  Queue<Record> first;
  Index length = 0;

  WFRT_INLINE Queue<Record> operator[](Index n) const { return {first.at(n * first.words, 0), first.stride}; }

  // Stores each lane's record as its `count`th, and raises its count. Returns false if there is no room.
  WFRT_INLINE bool append(Index slot, UInt& count, const Record& record, Mask lanes) const {
    if (any(lanes && count == length)) return false;
    for_each_unique(count, lanes, [&](Index n, Mask same) { (*this)[n].store(slot, record, same); });
    count = select(lanes, count + 1U, count);
    return true;
  }
};

}  // namespace wfrt::inline WFRT_TARGET
