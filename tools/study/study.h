// The subcommands of the CPU/GPU study.
#pragma once

#include "tools/cli/subcommand.h"

namespace wfrt {

Subcommand bench_subcommand();
Subcommand compare_subcommand();
Subcommand heatmap_subcommand();

}  // namespace wfrt
