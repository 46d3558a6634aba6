// The state that instructions work on.
#pragma once

#include <cstring>
#include <memory>
#include <random>
#include <type_traits>

#include "tests/ptx/interpreter/global_memory.h"
#include "tests/ptx/interpreter/program.h"

namespace wfrt::ptx {

struct Counts {
  std::uint64_t instructions = 0;       // of warps
  std::uint64_t lane_instructions = 0;  // each weighed by its active lanes
  std::uint64_t fp64_instructions = 0;
  std::uint64_t longest_warp = 0;  // in instructions
  std::uint64_t global_accesses = 0, local_bytes = 0;
};

// What the warps of a launch share. Its blocks run one after another.
struct Launch {
  GlobalMemory& memory;
  std::uint32_t blocks, block_threads;
  std::minstd_rand& random;

  std::vector<std::byte> parameters, shared;
  bool barrier_vote = false, last_barrier_vote = false;
  Counts counts;
};

template <class T>
T from_bits(std::uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
std::uint64_t to_bits(T value) {
  if constexpr (std::is_integral_v<T>)
    return static_cast<std::uint64_t>(static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, T>>(value));
  else
    return std::bit_cast<std::conditional_t<sizeof value == 4, std::uint32_t, std::uint64_t>>(value);
}

struct Warp {
  static constexpr std::uint32_t most_registers = 1U << 18;
  static constexpr std::uint32_t stack_bytes = (1U << 16) + 64;  // odd, or the lanes would share the host's cache sets

  // Of the function that is running.
  struct Frame {
    const Function* function = nullptr;
    Register* registers = nullptr;
    std::uint32_t start = 0, end = 0;  // in each lane's stack
  };

  const Register& operator[](Operand operand) const {
    return operand >= 0 ? frame.registers[operand] : frame.function->constants[~operand];
  }
  Register& result(Operand operand) const { return frame.registers[operand]; }

  LaneMask predicate(Operand operand) const { return static_cast<LaneMask>((*this)[operand][0]); }
  void set_predicate(Operand operand, LaneMask values, LaneMask active) const {
    result(operand)[0] = (predicate(operand) & ~active) | (values & active);
  }
  LaneMask passing(Guard guard) const {
    return guard.negated ? ~predicate(guard.predicate) : predicate(guard.predicate);
  }

  std::byte* stack(unsigned lane) const { return &stacks[std::size_t{lane} * stack_bytes]; }
  std::uint32_t thread_in_grid(unsigned lane) const { return block * launch->block_threads + first_thread + lane; }

  Launch* launch = nullptr;
  std::uint32_t block = 0, first_thread = 0;
  LaneMask alive = all_lanes, carries = 0;
  Frame frame;
  std::unique_ptr<Register[]> registers = std::make_unique_for_overwrite<Register[]>(most_registers);
  std::unique_ptr<std::byte[]> stacks = std::make_unique<std::byte[]>(std::size_t{warp_size} * stack_bytes);
};

}  // namespace wfrt::ptx
