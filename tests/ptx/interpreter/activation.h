// One call of a function by some lanes of a warp.
#pragma once

#include "tests/ptx/interpreter/warp.h"

namespace wfrt::ptx {

class Activation {
 public:
  // Puts the function's frame on top of the warp's.
  Activation(const Function& function, Warp& warp, LaneMask lanes);

  // Runs until all lanes have returned, which gives true, or up to the next barrier.
  bool run();

 private:
  // Lanes that wait to run a block.
  struct Waiting {
    int block;
    LaneMask lanes;
  };

  void run_block(const BasicBlock& block, LaneMask lanes);
  void send(LaneMask lanes, int block);

  const Function& function_;
  Warp& warp_;
  std::array<Waiting, warp_size> waiting_;  // the earliest block last
  int waiting_count_ = 0;
};

void call_function(const Instruction& instruction, Warp& warp, LaneMask active);

}  // namespace wfrt::ptx
