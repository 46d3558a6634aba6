// wfrt view: the scene in a browser.
#pragma once

#include "tools/cli/subcommand.h"

namespace wfrt {

// `words` is argv, from which the page's command line is made.
Subcommand view_subcommand(const std::vector<std::string>& words);

}  // namespace wfrt
