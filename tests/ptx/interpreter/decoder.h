#pragma once

#include "tests/ptx/interpreter/program.h"

namespace wfrt::ptx {

// Reads a function's text, unless that has been done. A scene calls few of a module's functions.
void decode(Function& function);

}  // namespace wfrt::ptx
