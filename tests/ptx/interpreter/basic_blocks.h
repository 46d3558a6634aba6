#pragma once

#include "tests/ptx/interpreter/program.h"

namespace wfrt::ptx {

// The blocks of a function's code, in such an order that always running the first one that has lanes makes them
// reconverge as early as they can.
std::vector<BasicBlock> basic_blocks_of(const std::vector<Instruction>& code);

}  // namespace wfrt::ptx
