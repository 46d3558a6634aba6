// User functions and splines: their definitions, and calls of them while the scene is read.
#pragma once

#include "core/function/opcode.h"
#include "io/function/spline.h"
#include "io/pov/language/interpreter.h"

namespace wfrt::pov {

// After the keyword `function`.
FunctionRef read_function(Interpreter& in);
// The same where a statement wants a function of a point.
FunctionRef read_point_function(Interpreter& in);
// The next token is the function's name.
Numbers read_function_call(Interpreter& in, const FunctionRef& function);
Numbers function_value(Interpreter& in, const Function& function, const double* arguments);
std::optional<Unary> unary_of(Keyword word);

// splines.cpp. After the keyword `spline`.
SplineRef read_spline(Interpreter& in);
// The next token is the spline's name.
Numbers read_spline_call(Interpreter& in, const SplineRef& spline);
Numbers spline_value(const Spline& spline, SplineKind kind, double time);

}  // namespace wfrt::pov
