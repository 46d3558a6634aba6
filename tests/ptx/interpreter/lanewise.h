// Makes a handler of a function of one lane's values, whose parameters' types say how the registers are read.
#pragma once

#include <utility>

#include "tests/ptx/interpreter/warp.h"

namespace wfrt::ptx {

template <class Operation, class Result, class... Sources, std::size_t... n>
void run_lanewise(const Instruction& instruction, Warp& warp, LaneMask active,
                  Result (Operation::* /*signature*/)(Sources...) const, std::index_sequence<n...> /*sources*/) {
  const std::array sources{&warp[instruction.operands[n + 1]]...};
  const auto value = [&](unsigned lane) { return Operation{}(from_bits<Sources>((*sources[n])[lane])...); };
  if constexpr (std::is_same_v<Result, bool>) {
    LaneMask holds = 0;
    for_each_lane(active, [&](unsigned lane) { holds |= LaneMask{value(lane)} << lane; });
    warp.set_predicate(instruction.operands[0], holds, active);
  } else {
    Register& result = warp.result(instruction.operands[0]);
    for_each_lane(active, [&](unsigned lane) { result[lane] = to_bits(value(lane)); });
  }
}

template <class Operation, class Result, class... Sources>
Handler lanewise_with(Result (Operation::* /*signature*/)(Sources...) const) {
  return [](const Instruction& instruction, Warp& warp, LaneMask active) {
    run_lanewise(instruction, warp, active, &Operation::operator(), std::index_sequence_for<Sources...>());
  };
}

// An operation that gives a bool sets a predicate.
template <class Operation>
Handler lanewise(Operation /*operation*/) {
  return lanewise_with(&Operation::operator());
}

}  // namespace wfrt::ptx
