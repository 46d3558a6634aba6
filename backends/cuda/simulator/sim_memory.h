#pragma once

#include <cstddef>
#include <map>

namespace wfrt {

// The simulated GPU's memory. Each block starts out poisoned and ends at a page that nothing may touch. Outside an
// Access all of it is locked, so host code that follows a device pointer crashes here just as it would beside a GPU.
class SimMemory {
 public:
  class Access {
   public:
    explicit Access(SimMemory& memory) : memory_(memory) { memory.set_open(true); }
    Access(const Access&) = delete;
    ~Access() { memory_.set_open(false); }

   private:
    SimMemory& memory_;
  };

  // Null if the host itself has too little.
  void* allocate(std::size_t bytes);
  void release(void* memory) noexcept;
  // Whether the bytes lie within one block.
  bool holds(const void* memory, std::size_t bytes) const;

 private:
  struct Block {
    std::size_t bytes;
    std::byte* pages;
    std::size_t page_bytes;  // without the guard page
  };
  void set_open(bool open) noexcept;

  std::map<const std::byte*, Block> blocks_;
};

}  // namespace wfrt
