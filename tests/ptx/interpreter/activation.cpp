#include "tests/ptx/interpreter/activation.h"

#include <algorithm>

#include "tests/ptx/interpreter/decoder.h"
#include "tests/ptx/interpreter/module.h"

namespace wfrt::ptx {

Activation::Activation(const Function& function, Warp& warp, LaneMask lanes) : function_(function), warp_(warp) {
  const Warp::Frame caller = function.is_kernel ? Warp::Frame{} : warp.frame;
  Register* registers = function.is_kernel ? warp.registers.get() : caller.registers + caller.function->registers;
  warp.frame = {&function, registers, caller.end, caller.end + function.frame_bytes};
  if (warp.frame.end > Warp::stack_bytes ||
      registers - warp.registers.get() + function.registers > Warp::most_registers)
    throw Fault("the interpreter's stack is too small");
  send(lanes, 0);
}

bool Activation::run() {
  while (waiting_count_ > 0) {
    const auto [number, lanes] = waiting_[--waiting_count_];
    const BasicBlock& block = function_.blocks[number];
    run_block(block, lanes);
    const LaneMask taken = block.branch.predicate != 0 ? lanes & warp_.passing(block.branch) : 0;
    send(taken, block.taken);
    send(lanes & ~taken, block.next);
    if (block.ends_in_barrier) return false;
  }
  return true;
}

void Activation::run_block(const BasicBlock& block, LaneMask lanes) {
  Counts& counts = warp_.launch->counts;
  counts.instructions += block.cost;
  counts.lane_instructions += std::uint64_t{block.cost} * std::popcount(lanes);
  counts.fp64_instructions += block.fp64_cost;
  for (int n = block.first; n < block.end; ++n) {
    const Instruction& instruction = function_.code[n];
    const LaneMask active = instruction.guard.predicate != 0 ? lanes & warp_.passing(instruction.guard) : lanes;
    try {
      if (active != 0) instruction.run(instruction, warp_, active);
    } catch (const Fault& fault) {
      throw Fault(std::string(fault.what()) + "\n  at " + function_.module->place_of(instruction));
    }
  }
}

void Activation::send(LaneMask lanes, int block) {
  if (lanes == 0) return;
  if (block == BasicBlock::exit) {
    if (function_.is_kernel) warp_.alive &= ~lanes;
    return;
  }
  Waiting* const end = waiting_.data() + waiting_count_;
  Waiting* const place = std::find_if(waiting_.data(), end, [&](const Waiting& other) { return other.block <= block; });
  if (place != end && place->block == block) {
    place->lanes |= lanes;
    return;
  }
  std::copy_backward(place, end, end + 1);
  *place = {block, lanes};
  ++waiting_count_;
}

void call_function(const Instruction& instruction, Warp& warp, LaneMask active) {
  const Warp::Frame caller = warp.frame;
  const Call& call = caller.function->calls[instruction.target];
  Function& callee = *call.callee;
  decode(callee);
  Activation activation(callee, warp, active);
  const auto copy = [&](std::uint32_t to, std::uint32_t from, std::uint32_t bytes) {
    for_each_lane(active, [&](unsigned lane) { std::memcpy(warp.stack(lane) + to, warp.stack(lane) + from, bytes); });
  };
  for (std::size_t n = 0; n < callee.parameters.size(); ++n) {
    const Slot parameter = callee.parameters[n];
    copy(warp.frame.start + parameter.offset, caller.start + call.arguments.at(n).offset, parameter.size);
  }
  if (!activation.run()) throw Fault("the interpreter runs barriers only in kernels themselves");
  copy(caller.start + call.result.offset, warp.frame.start + callee.result.offset, call.result.size);
  warp.frame = caller;
}

}  // namespace wfrt::ptx
