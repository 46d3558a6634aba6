// From a command line to a Job.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/subcommand.h"

namespace wfrt {

// The environment variable whose options come before those of the command line.
inline constexpr const char* options_variable = "WFRT_OPTIONS";

// Whether the program was called through a link named povray. `words` is argv.
bool called_as_povray(const std::vector<std::string>& words);

// Applies the words to `job` from left to right, and gives the subcommand that they name; the first is the default.
// If they ask for help or the version it prints that, and gives null.
const Subcommand* parse_arguments(const std::vector<std::string>& words, const std::vector<Subcommand>& subcommands,
                                  Job& job);

}  // namespace wfrt
