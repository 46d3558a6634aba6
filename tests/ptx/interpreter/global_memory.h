// The device's memory. It remembers who last wrote and read each word, and so finds bad addresses, reads of words that
// were never written, and races between the threads of a launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>

namespace wfrt::ptx {

enum class Access : std::uint8_t { read, write, atomic, volatile_read };

class GlobalMemory {
 public:
  GlobalMemory();

  // Addresses are never used twice, and a gap follows each allocation.
  std::uint64_t allocate(std::size_t bytes);
  void release(std::uint64_t address);
  std::size_t used_bytes() const { return used_bytes_; }

  // For the host's copies.
  const std::byte* to_read(std::uint64_t address, std::size_t bytes) const;
  std::byte* to_write(std::uint64_t address, std::size_t bytes);

  struct Rules {
    bool threads_are_independent = true;  // false if they synchronise, which the checks cannot follow
    bool writes_queues = false;
  };
  void start_launch(std::uint32_t threads, Rules rules);
  std::byte* access(Access kind, std::uint64_t address, std::uint32_t bytes, std::uint32_t thread);
  // The bytes of the distinct sectors of queues that this launch has read, and of those that it has written.
  std::uint64_t queue_bytes() const { return queue_bytes_; }

 private:
  // Each thread of each launch has a tag of its own. Tags rise from launch to launch.
  using Tag = std::uint32_t;
  static constexpr Tag unallocated = 0, unwritten = 1, written_by_host = 2;
  struct Word {
    Tag writer, reader;
  };
  // The last launches that touched it.
  struct Sector {
    Tag read, written;
  };

  Tag several_readers() const { return first_tag_; }
  Tag atomic_writers() const { return first_tag_ + 1; }
  void check_order(Access kind, Word& word, Tag thread, bool whole_word) const;
  void count_sector(Access kind, Sector& sector);
  void mark(std::uint64_t offset, std::size_t bytes, Tag writer);

  std::byte* bytes_;
  Word* words_;
  Sector* sectors_;
  std::uint64_t top_ = 0;
  std::size_t used_bytes_ = 0;
  std::map<std::uint64_t, std::size_t> allocations_;

  Rules rules_;
  Tag first_tag_ = 0, end_tag_ = written_by_host + 1;    // of this launch
  std::unordered_map<std::uint64_t, Tag> byte_writers_;  // threads may write different bytes of one word
  std::uint64_t queue_bytes_ = 0;
};

}  // namespace wfrt::ptx
