// The wfrt command.
#pragma once

#include <string>
#include <vector>

namespace wfrt {

// `words` is argv. Reports every error itself, and gives the exit status: 0 done, 1 bad scene or file, 2 bad usage,
// 3 backend not available.
int run_command(const std::vector<std::string>& words);

}  // namespace wfrt
