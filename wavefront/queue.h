// Struct-of-arrays storage. A record type is declared once, as a plain struct; a queue keeps each of its words
// in an array of its own.
//
// The arrays are cut into blocks of 16 lanes. So a block is one SIMD vector, one Embree packet, or half a warp's
// coalesced load, while the words of one record stay at fixed distances from each other.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/vector.h"

namespace wfrt {

inline constexpr Index block_lanes = 16;

WFRT_HD constexpr Index blocks_for(Index items) { return (items + block_lanes - 1) / block_lanes; }

// A place in a queue. Block and lane are kept apart so that a compiler can see a loop over lanes for what it is.
struct Slot {
  Index block, lane;

  WFRT_HD Slot(Index block_index, Index lane_index) : block(block_index), lane(lane_index) {}
  WFRT_HD Slot(Index index) : block(index / block_lanes), lane(index % block_lanes) {}
  WFRT_HD Index index() const { return block * block_lanes + lane; }
};

WFRT_HD inline std::uint32_t mask_of(bool condition) { return condition ? ~0U : 0U; }

// Gives `fresh` where the mask has all bits set and `old` where it has none. Compilers vectorise this reliably, whereas
// they turn a conditional store back into a branch.
template <class T>
WFRT_HD T blend(std::uint32_t mask, T fresh, T old) {
  using Bits = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
  const Bits wide = static_cast<std::int32_t>(mask);
  return std::bit_cast<T>((std::bit_cast<Bits>(fresh) & wide) | (std::bit_cast<Bits>(old) & ~wide));
}
WFRT_HD inline Vec3f blend(std::uint32_t mask, Vec3f fresh, Vec3f old) {
  return {blend(mask, fresh.x, old.x), blend(mask, fresh.y, old.y), blend(mask, fresh.z, old.z)};
}

// A slot whose stores take effect only if its mask is set.
struct MaskedSlot : Slot {
  std::uint32_t mask;
};

template <class Record>
struct Queue {
  static_assert(std::is_trivially_copyable_v<Record> && sizeof(Record) % 4 == 0);
  using Word = std::conditional_t<alignof(Record) == alignof(double), double, float>;
  static constexpr std::size_t word_size = sizeof(Word), words = sizeof(Record) / word_size;
  struct alignas(64) Block {
    Word word[words][block_lanes];  // only ever copied, so any bits may be in them
  };

  Block* blocks = nullptr;  // null where the scene has no need of the queue

  static constexpr std::size_t bytes_for(Index capacity) { return blocks_for(capacity) * sizeof(Block); }
  WFRT_HD explicit operator bool() const { return blocks != nullptr; }

  // Words that the caller does not use are never read.
  WFRT_HD Record operator[](Slot slot) const {
    Record record;
    load(slot, reinterpret_cast<char*>(&record), std::make_index_sequence<words>{});
    return record;
  }

  template <class Place>
  WFRT_HD void store(Place slot, const Record& record) const {
    store(slot, reinterpret_cast<const char*>(&record), std::make_index_sequence<words>{});
  }

  template <std::size_t offset, class Place>
  WFRT_HD void store_word(Place slot, std::uint32_t value) const {
    put(slot, offset / 4, std::bit_cast<float>(value));
  }

 private:
  template <std::size_t... w>
  WFRT_HD void load(Slot slot, char* record, std::index_sequence<w...> /*words*/) const {
    const Word values[] = {blocks[slot.block].word[w][slot.lane]...};
    (memcpy(record + word_size * w, &values[w], word_size), ...);
  }

  WFRT_HD void put(Slot slot, std::size_t w, Word value) const { blocks[slot.block].word[w][slot.lane] = value; }
  WFRT_HD void put(MaskedSlot slot, std::size_t w, Word value) const {
    Word& word = blocks[slot.block].word[w][slot.lane];
    word = blend(slot.mask, value, word);
  }

  template <class Place, std::size_t... w>
  WFRT_HD void store(Place slot, const char* record, std::index_sequence<w...> /*words*/) const {
    Word values[words];
    (memcpy(&values[w], record + word_size * w, word_size), ...);
    (put(slot, w, values[w]), ...);
  }
};

// Several records for each slot: queue n holds the nth of each.
template <class Record>
struct QueueList {
  Queue<Record> all;
  Index stride = 0;  // in blocks

  WFRT_HD explicit operator bool() const { return all.blocks != nullptr; }
  WFRT_HD Queue<Record> operator[](Index n) const { return {all.blocks + std::size_t{n} * stride}; }
};

// On the host a wave belongs to one thread, so only the device needs atomics.

#ifdef __CUDACC__
// The threads of a warp that are here together with the same `key`. One of them then makes the atomic for all.
struct WarpPeers {
  unsigned lanes;

  __device__ explicit WarpPeers(const void* key)
      : lanes(__match_any_sync(__activemask(), reinterpret_cast<unsigned long long>(key))) {}
  __device__ int leader() const { return __ffs(lanes) - 1; }
  __device__ Index size() const { return __popc(lanes); }
  __device__ Index rank() const {
    return __popc(lanes & ((1U << threadIdx.x % 32) - 1));
  }  // blocks are one row of threads
};
#endif

// Takes the next place at the end of a queue whose length is `*count`.
WFRT_HD inline Index take_place(Index* count) {
#ifdef __CUDA_ARCH__
  const WarpPeers peers(count);
  const Index first = peers.rank() == 0 ? atomicAdd(count, peers.size()) : 0;
  return __shfl_sync(peers.lanes, first, peers.leader()) + peers.rank();
#else
  return (*count)++;
#endif
}

WFRT_HD inline void add_shared(std::int64_t* sum, std::int64_t amount) {
#ifdef __CUDA_ARCH__
  atomicAdd(reinterpret_cast<unsigned long long*>(sum), static_cast<unsigned long long>(amount));
#else
  *sum += amount;
#endif
}

// For a counter that all threads add to, most of them the same amount.
WFRT_HD inline void count_up(std::int64_t* counter, Index amount) {
#ifdef __CUDA_ARCH__
  WarpPeers peers(counter);
  peers.lanes = __match_any_sync(peers.lanes, amount);
  if (peers.rank() == 0) add_shared(counter, std::int64_t{amount} * peers.size());
#else
  *counter += amount;
#endif
}

}  // namespace wfrt
