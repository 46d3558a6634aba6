// PTX functions, decoded for the interpreter. The 32 lanes of a warp run each instruction together.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace wfrt::ptx {

// What a kernel did wrong, or what the interpreter cannot run.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr unsigned warp_size = 32;
using LaneMask = std::uint32_t;
inline constexpr LaneMask all_lanes = ~LaneMask{0};

constexpr bool has_lane(LaneMask mask, unsigned lane) { return (mask >> lane & 1) != 0; }

template <class Visit>
void for_each_lane(LaneMask mask, const Visit& visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(std::countr_zero(mask)));
}

// A value of any type for each lane. A predicate is a LaneMask in the first element.
using Register = std::array<std::uint64_t, warp_size>;
// The number of a register, or the complement of a constant's. Register 0 takes the results that nothing reads.
using Operand = int;

// `call` is for the parameters and results of functions, which lie in the stack frame.
enum class Space : std::uint8_t { generic, global, local, shared, parameter, call };

// Where the generic address space shows the others.
inline constexpr std::uint64_t window_bytes = 1U << 28;
constexpr std::uint64_t window_of(Space space) {
  return space == Space::generic || space == Space::global ? 0 : static_cast<std::uint64_t>(space) * window_bytes;
}

// Bytes of a stack frame, or of a kernel's parameters.
struct Slot {
  std::uint32_t offset = 0, size = 0;
};

struct Guard {
  Operand predicate = 0;  // 0 for none
  bool negated = false;
};

struct Instruction;
struct Function;
struct Warp;
using Handler = void (*)(const Instruction&, Warp&, LaneMask active);

struct Instruction {
  enum class Flow : std::uint8_t { goes_on, branch, barrier };

  Handler run = nullptr;
  std::array<Operand, 5> operands{};  // in PTX's order, with vectors spelled out; an address is apart
  Operand second_result = 0;          // the p of `d|p`
  Guard guard;
  Flow flow = Flow::goes_on;
  int target = 0;  // a branch's instruction, or a call's place in Function::calls

  Space space = Space::generic;
  Operand address = 0;
  std::int64_t offset = 0;
  std::uint8_t elements = 1;
  bool is_volatile = false;

  std::uint8_t fp64_cost = 0;  // in machine instructions
  int file = 0, line = 0;
};

struct Call {
  Function* callee = nullptr;
  Slot result;
  std::vector<Slot> arguments;
};

// Instructions that run one after another, and where lanes go from there.
struct BasicBlock {
  static constexpr int exit = -1;

  int first = 0, end = 0;
  int next = exit, taken = exit;
  Guard branch;  // the lanes that go to `taken`
  bool ends_in_barrier = false;
  std::uint32_t cost = 0, fp64_cost = 0;
};

class Module;

struct Function {
  std::string name;
  Module* module = nullptr;
  bool is_kernel = false;
  std::size_t source = 0;  // where its definition starts in the module's text

  // All else is decoded when the function is first called.
  std::vector<Slot> parameters;
  Slot result;
  std::uint32_t registers = 1, frame_bytes = 0;
  std::vector<Register> constants;
  std::vector<Instruction> code;
  std::vector<Call> calls;
  std::vector<BasicBlock> blocks;
};

}  // namespace wfrt::ptx
