// The instruction set of user functions. The compiler folds constants with the same code that the machine runs.
#pragma once

#include "core/scene/function_records.h"

namespace wfrt {

// These hold the parameters, and values that are kept for later.
inline constexpr int general_registers = 127;
// Holds the current instruction's constant, so that any operand can be one.
inline constexpr int constant_register = general_registers;
// Holds a value that only the next instruction reads.
inline constexpr int accumulator_register = general_registers + 1;
inline constexpr int function_registers = general_registers + 2;
// A call's sums and products take at most this many steps together; then its value is NaN.
inline constexpr int max_loop_steps = 1 << 22;

enum class Opcode : std::uint8_t {
  // Pure arithmetic on a, b and c.
  move,
  add,
  subtract,
  multiply,
  divide,
  multiply_add,
  square_root,
  absolute,
  minimum,
  maximum,
  less,
  at_most,
  equal,
  unequal,
  choose,  // a < 0 ? b : c
  power,
  remainder,
  arc_tangent,
  unary,  // `which` is a Unary
  // Look-ups at the point <a, b, c>; `which` is the generator or the component.
  noise,
  pattern,
  pigment,
  spline,  // at the time a
  // Control. Jumps go by `constant` instructions.
  jump,
  jump_unless_negative,
  leave_loop,  // unless a <= b
  result,      // hands back a as the result `which`
  finish,      // returns a
};

enum class Unary : std::uint8_t {
  abs,
  sqrt,
  floor,
  ceil,
  truncate,
  exp,
  ln,
  log10,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh
};

}  // namespace wfrt
