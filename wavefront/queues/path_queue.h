#pragma once

#include "core/math/colour.h"
#include "wavefront/queues/queue.h"

namespace wfrt::inline WFRT_TARGET {

// Per-ray path state. A field that is added here is allocated, copied and moved with the ray.
struct Path {
  Float3 throughput = white();
  Float alpha = 1;       // the throughput of transparency
  Float importance = 1;  // POV-Ray's weight, which decides only whether the ray's children are traced
  UInt cell = no_index;  // on the film; no_index marks a lane with no ray
  UInt depth = 1;        // POV-Ray's trace level
  UInt seed = 0;
  UInt sample = 0;  // its number within its pixel
};

// A GPU's queues are far larger than its caches, and most of its paths are those of camera rays, which all start with
// the same weights and depth. So this queue leaves those out of such a path, and sets the top bit of its `sample`.
class CompactPathQueue {
 public:
  WFRT_INLINE CompactPathQueue(std::uint32_t* rows, Index stride) : whole_{rows, stride} {}

  WFRT_INLINE Path load(Index slot) const {
    const bool whole = none(has_flag(whole_.load(slot, &Path::sample), compact));
    Path path;
    WFRT_UNROLL
    for (Index word = 0; word < words_in<Path>; ++word) {
      if (whole || !is_optional(word)) set_word(path, word, load_lanes(whole_.at(word, slot)));
    }
    path.sample = path.sample & ~compact;
    return path;
  }
  WFRT_INLINE void store(Index slot, Path path, Mask lanes = true) const {
    bool whole = false;
    WFRT_UNROLL
    for (Index word = 0; word < words_in<Path>; ++word)
      whole |= is_optional(word) && any(get_word(path, word) != get_word(Path{}, word));
    path.sample = whole ? path.sample & ~compact : path.sample | compact;
    WFRT_UNROLL
    for (Index word = 0; word < words_in<Path>; ++word) {
      if (whole || !is_optional(word)) store_lanes(whole_.at(word, slot), get_word(path, word), lanes);
    }
  }
  // For the pool, whose rows are copied whole.
  WFRT_INLINE void store_compressed(Index slot, const Path& path, Mask lanes) const {
    whole_.store_compressed(slot, path, lanes);
  }

  template <class Member>
  WFRT_INLINE Member load(Index slot, Member Path::*member) const {
    return load(slot).*member;
  }
  template <class Member>
  WFRT_INLINE void store(Index slot, Member Path::*member, const std::type_identity_t<Member>& value) const {
    Path path = load(slot);
    path.*member = value;
    store(slot, path);
  }

 private:
  static constexpr std::uint32_t compact = 1U << 31;

  WFRT_HD static constexpr bool is_optional(Index word) {
    return word * sizeof(UInt) < offsetof(Path, cell) || word * sizeof(UInt) == offsetof(Path, depth);
  }

  Queue<Path> whole_;
};

using PathQueue = std::conditional_t<lane_count == 1, CompactPathQueue, Queue<Path>>;

}  // namespace wfrt::inline WFRT_TARGET
