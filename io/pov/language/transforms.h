#pragma once

#include "io/pov/language/interpreter.h"

namespace wfrt::pov {

// translate, rotate, scale, matrix or transform, if one is next.
std::optional<Affine3d> read_transform(Interpreter& in);

}  // namespace wfrt::pov
