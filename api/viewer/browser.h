#pragma once

#include <string>

namespace wfrt {

// Gives the address to the program in $BROWSER, or on a desktop to xdg-open, and does not wait for it. False if there
// is no such program.
bool open_in_browser(const std::string& address);

}  // namespace wfrt
