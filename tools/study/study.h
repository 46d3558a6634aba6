// The subcommands of the CPU/GPU study.
#pragma once

#include "tools/subcommand.h"

namespace wfrt {

Subcommand bench_subcommand();
Subcommand compare_subcommand();
Subcommand heatmap_subcommand();

}  // namespace wfrt
