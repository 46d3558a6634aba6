#include "backends/cuda/simulator/sim_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace wfrt {
namespace {

// As a float it is 3.4e38, as an index or a pointer far out of range.
constexpr int poison_byte = 0x7F;
constexpr std::size_t sim_alignment = 64;

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }
std::size_t rounded_up(std::size_t bytes, std::size_t step) { return (bytes + step - 1) / step * step; }

// Tells AddressSanitizer which bytes of the pages may be used.
void confine([[maybe_unused]] std::byte* pages, [[maybe_unused]] std::size_t page_bytes,
             [[maybe_unused]] std::byte* used, [[maybe_unused]] std::size_t used_bytes) {
#ifdef __SANITIZE_ADDRESS__
  __asan_poison_memory_region(pages, page_bytes);
  __asan_unpoison_memory_region(used, used_bytes);
#endif
}

}  // namespace

void* SimMemory::allocate(std::size_t bytes) {
  const std::size_t page_bytes = rounded_up(bytes, page_size());
  void* mapped = mmap(nullptr, page_bytes + page_size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  auto* pages = static_cast<std::byte*>(mapped);
  std::byte* memory = pages + page_bytes - rounded_up(bytes, sim_alignment);
  std::memset(pages, poison_byte, page_bytes);
  confine(pages, page_bytes, memory, bytes);
  mprotect(pages, page_bytes + page_size(), PROT_NONE);
  blocks_[memory] = {bytes, pages, page_bytes};
  return memory;
}

void SimMemory::release(void* memory) noexcept {
  const Block block = blocks_.extract(static_cast<std::byte*>(memory)).mapped();
  confine(block.pages, block.page_bytes, block.pages, block.page_bytes);
  munmap(block.pages, block.page_bytes + page_size());
}

bool SimMemory::holds(const void* memory, std::size_t bytes) const {
  const auto* first = static_cast<const std::byte*>(memory);
  auto block = blocks_.upper_bound(first);
  if (block == blocks_.begin()) return false;
  --block;
  return first + bytes <= block->first + block->second.bytes;
}

void SimMemory::set_open(bool open) noexcept {
  for (const auto& [memory, block] : blocks_)
    mprotect(block.pages, block.page_bytes, open ? PROT_READ | PROT_WRITE : PROT_NONE);
}

}  // namespace wfrt
