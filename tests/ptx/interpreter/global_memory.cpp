#include "tests/ptx/interpreter/global_memory.h"

#include <sys/mman.h>

#include <cstring>
#include <limits>

#include "tests/ptx/interpreter/program.h"

namespace wfrt::ptx {
namespace {

// No host memory lies here, so host code that follows a device pointer crashes.
constexpr std::uint64_t first_address = std::uint64_t{1} << 60;
constexpr std::uint64_t address_space_bytes = std::uint64_t{16} << 30;
constexpr std::uint64_t word_bytes = 4, sector_bytes = 32, allocation_alignment = 256;
constexpr int poison = 0x7F;

// Zeroed pages, which cost nothing until they are touched.
template <class T>
T* reserve(std::size_t count) {
  void* pages =
      mmap(nullptr, count * sizeof(T), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw Fault("the host cannot reserve the device's address space");
  return static_cast<T*>(pages);
}

}  // namespace

GlobalMemory::GlobalMemory()
    : bytes_(reserve<std::byte>(address_space_bytes)),
      words_(reserve<Word>(address_space_bytes / word_bytes)),
      sectors_(reserve<Sector>(address_space_bytes / sector_bytes)) {}

std::uint64_t GlobalMemory::allocate(std::size_t bytes) {
  const std::uint64_t offset = top_, room = (bytes / allocation_alignment + 2) * allocation_alignment;
  if (room > address_space_bytes - top_) throw Fault("the device's address space is used up");
  top_ += room;
  used_bytes_ += bytes;
  allocations_[first_address + offset] = bytes;
  std::memset(bytes_ + offset, poison, bytes);
  mark(offset, bytes, unwritten);
  return first_address + offset;
}

void GlobalMemory::release(std::uint64_t address) {
  const auto allocation = allocations_.extract(address);
  if (allocation.empty()) throw Fault("bad address: freed, but not allocated");
  used_bytes_ -= allocation.mapped();
  mark(address - first_address, allocation.mapped(), unallocated);
}

const std::byte* GlobalMemory::to_read(std::uint64_t address, std::size_t bytes) const {
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin() || address + bytes > std::prev(after)->first + std::prev(after)->second)
    throw Fault("bad address: a copy outside any allocation");
  return bytes_ + (address - first_address);
}

std::byte* GlobalMemory::to_write(std::uint64_t address, std::size_t bytes) {
  to_read(address, bytes);
  mark(address - first_address, bytes, written_by_host);
  return bytes_ + (address - first_address);
}

void GlobalMemory::mark(std::uint64_t offset, std::size_t bytes, Tag writer) {
  for (std::uint64_t word = offset / word_bytes; word * word_bytes < offset + bytes; ++word)
    words_[word].writer = writer;
}

void GlobalMemory::start_launch(std::uint32_t threads, Rules rules) {
  if (std::uint64_t{end_tag_} + threads + 2 > std::numeric_limits<Tag>::max()) throw Fault("too many threads have run");
  first_tag_ = end_tag_;
  end_tag_ = atomic_writers() + 1 + threads;
  rules_ = rules;
  byte_writers_.clear();
  queue_bytes_ = 0;
}

std::byte* GlobalMemory::access(Access kind, std::uint64_t address, std::uint32_t bytes, std::uint32_t thread) {
  const std::uint64_t offset = address - first_address;
  if (offset >= top_) throw Fault("bad address: outside global memory");
  const Tag tag = atomic_writers() + 1 + thread;
  for (std::uint64_t index = offset / word_bytes; index * word_bytes < offset + bytes; ++index) {
    Word& word = words_[index];
    if (word.writer == unallocated) throw Fault("bad address: outside any allocation");
    if (rules_.threads_are_independent)
      check_order(kind, word, tag, bytes >= word_bytes);
    else if (kind == Access::write || kind == Access::atomic)
      word.writer = tag;
  }
  if (kind == Access::write && bytes < word_bytes && rules_.threads_are_independent) {
    if (byte_writers_.try_emplace(offset, tag).first->second != tag) throw Fault("race: two threads write a byte");
  }
  if (rules_.writes_queues) count_sector(kind, sectors_[offset / sector_bytes]);
  return bytes_ + offset;
}

void GlobalMemory::check_order(Access kind, Word& word, Tag thread, bool whole_word) const {
  if (kind != Access::write && word.writer == unwritten) throw Fault("a read of memory that was never written");
  const bool other_wrote = word.writer >= first_tag_ && word.writer != thread;
  const bool other_read = word.reader >= first_tag_ && word.reader != thread;
  switch (kind) {
    case Access::volatile_read: break;
    case Access::read:
      if (other_wrote) throw Fault("race: a thread reads what another writes");
      word.reader = other_read ? several_readers() : thread;
      break;
    case Access::write:
      if (other_wrote && whole_word) throw Fault("race: two threads write a word");
      if (other_read) throw Fault("race: a thread writes what another reads");
      word.writer = thread;
      break;
    case Access::atomic:
      if (other_read || (other_wrote && word.writer != atomic_writers()))
        throw Fault("race: an atomic meets another thread's plain access");
      word.writer = atomic_writers();
      break;
  }
}

// A queue is whatever a stage has written.
void GlobalMemory::count_sector(Access kind, Sector& sector) {
  const bool reads_queue = kind == Access::atomic || (kind != Access::write && sector.written != 0);
  if (reads_queue && sector.read != first_tag_ && sector.written != first_tag_) {
    sector.read = first_tag_;
    queue_bytes_ += sector_bytes;
  }
  if ((kind == Access::write || kind == Access::atomic) && sector.written != first_tag_) {
    sector.written = first_tag_;
    queue_bytes_ += sector_bytes;
  }
}

}  // namespace wfrt::ptx
