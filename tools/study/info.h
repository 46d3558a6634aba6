// The subcommands that only describe.
#pragma once

#include "tools/cli/subcommand.h"

namespace wfrt {

std::string processor_name();

Subcommand info_subcommand();
Subcommand devices_subcommand();

}  // namespace wfrt
