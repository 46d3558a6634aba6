// Loads, stores and atomics.
#include <algorithm>
#include <functional>

#include "tests/ptx/interpreter/handlers.h"
#include "tests/ptx/interpreter/warp.h"

namespace wfrt::ptx {
namespace {

std::byte* within(std::byte* start, std::size_t size, std::uint64_t address, std::uint32_t bytes, const char* fault) {
  if (address >= size || address + bytes > size) throw Fault(fault);
  return start + address;
}

std::byte* locate(const Instruction& instruction, Warp& warp, unsigned lane, Access kind, std::uint32_t bytes) {
  Space space = instruction.space;
  if (space == Space::call) return warp.stack(lane) + warp.frame.start + instruction.offset;
  std::uint64_t address = warp[instruction.address][lane] + instruction.offset;
  if ((address & (bytes - 1)) != 0) throw Fault("bad address: misaligned");
  if (space == Space::generic) {
    space = Space::global;
    for (const Space windowed : {Space::local, Space::shared, Space::parameter}) {
      if (address - window_of(windowed) < window_bytes) space = windowed;
    }
    address -= window_of(space);
  }
  Launch& launch = *warp.launch;
  switch (space) {
    case Space::local:
      launch.counts.local_bytes += bytes;
      return within(warp.stack(lane), warp.frame.end, address, bytes, "bad address: outside the stack");
    case Space::shared:
      return within(launch.shared.data(), launch.shared.size(), static_cast<std::uint32_t>(address), bytes,
                    "bad address: outside shared memory");
    case Space::parameter:
      if (kind != Access::read) throw Fault("bad address: a write to the kernel's parameters");
      return within(launch.parameters.data(), launch.parameters.size(), address, bytes,
                    "bad address: outside the kernel's parameters");
    default:
      ++launch.counts.global_accesses;
      return launch.memory.access(kind, address, bytes, warp.thread_in_grid(lane));
  }
}

template <class T>
void load(const Instruction& instruction, Warp& warp, LaneMask active) {
  const Access kind = instruction.is_volatile ? Access::volatile_read : Access::read;
  for_each_lane(active, [&](unsigned lane) {
    const std::byte* from = locate(instruction, warp, lane, kind, instruction.elements * sizeof(T));
    for (int n = 0; n < instruction.elements; ++n) {
      T value;
      std::memcpy(&value, from + n * sizeof value, sizeof value);
      warp.result(instruction.operands[n])[lane] = to_bits(value);
    }
  });
}

template <class T>
void store(const Instruction& instruction, Warp& warp, LaneMask active) {
  for_each_lane(active, [&](unsigned lane) {
    std::byte* to = locate(instruction, warp, lane, Access::write, instruction.elements * sizeof(T));
    for (int n = 0; n < instruction.elements; ++n)
      std::memcpy(to + n * sizeof(T), &warp[instruction.operands[n]][lane], sizeof(T));
  });
}

template <class T, class Combine>
void atomic(const Instruction& instruction, Warp& warp, LaneMask active) {
  for_each_lane(active, [&](unsigned lane) {
    std::byte* place = locate(instruction, warp, lane, Access::atomic, sizeof(T));
    T before;
    std::memcpy(&before, place, sizeof before);
    const T after = Combine{}(before, from_bits<T>(warp[instruction.operands[1]][lane]));
    std::memcpy(place, &after, sizeof after);
    warp.result(instruction.operands[0])[lane] = to_bits(before);
  });
}

struct Maximum {
  template <class T>
  T operator()(T a, T b) const {
    return std::max(a, b);
  }
};

}  // namespace

Handler memory_handler(Mnemonic name) {
  return for_type(name.type(), [&]<class T>(T /*type*/) -> Handler {
    if (name.head() == "ld") return load<T>;
    if (name.head() == "st") return store<T>;
    if constexpr (sizeof(T) >= 4) {
      if (name.head() == "atom" && name.has("add")) return atomic<T, std::plus<T>>;
      if constexpr (std::is_unsigned_v<T>) {
        if (name.head() == "atom" && name.has("or")) return atomic<T, std::bit_or<T>>;
        if (name.head() == "atom" && name.has("max")) return atomic<T, Maximum>;
      }
    }
    return nullptr;
  });
}

}  // namespace wfrt::ptx
