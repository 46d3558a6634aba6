// Struct-of-arrays storage. A record type is declared once, as a plain struct; a queue keeps each of its 32-bit words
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

#include "core/portable.h"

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

// Gives `fresh` where the mask has all bits set and `old` where it has none. Compilers vectorise this reliably, whereas
// they turn a conditional store back into a branch.
template <class T>
WFRT_HD T blend(std::uint32_t mask, T fresh, T old) {
  return std::bit_cast<T>((std::bit_cast<std::uint32_t>(fresh) & mask) | (std::bit_cast<std::uint32_t>(old) & ~mask));
}

// A slot whose stores take effect only if its mask is set.
struct MaskedSlot : Slot {
  std::uint32_t mask;
};

template <class Record>
struct Queue {
  static_assert(std::is_trivially_copyable_v<Record> && sizeof(Record) % 4 == 0);
  static constexpr std::size_t words = sizeof(Record) / 4;
  struct alignas(64) Block {
    float word[words][block_lanes];  // only ever copied, so any bits may be in them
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
    const float values[] = {blocks[slot.block].word[w][slot.lane]...};
    (memcpy(record + 4 * w, &values[w], 4), ...);
  }

  WFRT_HD void put(Slot slot, std::size_t w, float value) const { blocks[slot.block].word[w][slot.lane] = value; }
  WFRT_HD void put(MaskedSlot slot, std::size_t w, float value) const {
    float& word = blocks[slot.block].word[w][slot.lane];
    word = blend(slot.mask, value, word);
  }

  template <class Place, std::size_t... w>
  WFRT_HD void store(Place slot, const char* record, std::index_sequence<w...> /*words*/) const {
    float values[words];
    (memcpy(&values[w], record + 4 * w, 4), ...);
    (put(slot, w, values[w]), ...);
  }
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
