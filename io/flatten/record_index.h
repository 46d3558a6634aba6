#pragma once

#include <cstring>
#include <vector>

#include "core/base/portable.h"

namespace wfrt {

// For records without padding. Mixes in `seed`, so that calls can be chained.
template <class Record>
std::uint32_t hash_of_words(const Record& record, std::uint32_t seed = 0) {
  std::uint32_t words[sizeof(Record) / 4];
  std::memcpy(words, &record, sizeof words);
  std::uint64_t hash = seed;
  for (const std::uint32_t word : words) hash = ((hash ^ hash >> 29) + word) * 0x9E3779B97F4A7C15ULL;
  return static_cast<std::uint32_t>(hash >> 32);
}

// Finds equal records in a table that its user keeps. It stores eight bytes a slot and allocates nothing per record.
class RecordIndex {
 public:
  // The first index with this hash for which `same` holds. If there is none, notes `next` and returns that.
  template <class Same>
  Index find_or_note(std::uint32_t hash, Index next, Same&& same) {
    if (2 * count_ >= slots_.size()) reserve(count_ + 1);
    Slot* slot = probe(hash, [&](const Slot& other) { return other.hash == hash && same(other.index); });
    if (slot->index == no_index) {
      *slot = {hash, next};
      ++count_;
    }
    return slot->index;
  }

  // The place of a record that equals this one, which is appended if there is none.
  template <class Record>
  Index share(std::vector<Record>& table, const Record& record) {
    const auto next = static_cast<Index>(table.size());
    const Index found = find_or_note(hash_of_words(record), next, [&](Index i) { return table[i] == record; });
    if (found == next) table.push_back(record);
    return found;
  }

  void reserve(std::size_t records) {
    std::size_t size = 16;
    while (size < 2 * records) size *= 2;
    if (size <= slots_.size()) return;
    std::vector<Slot> old(size);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.index != no_index) *probe(slot.hash, [](const Slot&) { return false; }) = slot;
    }
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Index index = no_index;
  };

  template <class Wanted>
  Slot* probe(std::uint32_t hash, Wanted&& wanted) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.index == no_index || wanted(slot)) return &slot;
    }
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace wfrt
