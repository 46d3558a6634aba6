#pragma once

#include "io/function/function.h"

namespace wfrt {

// The function that functions.inc declares as `internal(number)`; null if there is none.
FunctionRef internal_function(int number);

}  // namespace wfrt
