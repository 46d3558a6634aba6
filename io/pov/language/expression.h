// Float, vector and colour expressions. They are evaluated as they are read. Unlike the Parser's own functions, these
// let infinities and NaN through: a scene may compute them as long as no statement gets one.
#pragma once

#include "io/pov/language/interpreter.h"

namespace wfrt::pov {

// Numbers nearer than this are equal.
inline constexpr double tolerance = 1e-10;
inline constexpr double seconds_per_day = 86400, seconds_before_2000 = 946684800;

inline bool is_true(double value) { return std::abs(value) > tolerance; }
inline Numbers single(double value) { return {{value}, 1}; }
inline Numbers triple(Vec3d v) { return {{v.x, v.y, v.z}, 3}; }
inline Vec3d first_three(const Numbers& n) { return {n.items[0], n.items[1], n.items[2]}; }

// A float fills all places; a vector is padded with zeros, and never cut.
inline Numbers promoted(const Numbers& numbers, int size) {
  const auto item = [&](int i) { return numbers.items[numbers.size == 1 && i < size ? 0 : i]; };
  return {{item(0), item(1), item(2), item(3), item(4)}, max(numbers.size, size)};
}
[[noreturn]] void fail_size(Interpreter& in, int found, int wanted);
// The same, but too many components are an error.
inline Numbers sized(Interpreter& in, const Numbers& numbers, int size) {
  if (numbers.size > size) fail_size(in, numbers.size, size);
  return promoted(numbers, size);
}
inline double float_of(Interpreter& in, const Numbers& numbers) { return sized(in, numbers, 1).items[0]; }

// Sums and products. Comparisons need parentheses, since '<' also opens a vector.
Numbers read_sum(Interpreter& in);
// What may stand within parentheses: comparisons, & and |, and ?:.
Numbers read_condition(Interpreter& in);
// A sum, or a colour in any of its forms.
Numbers read_numbers(Interpreter& in);
Numbers read_product(Interpreter& in);
// An item of a statement or a vector. Before version 1.5 lists had no commas, so a sign starts the next item.
inline Numbers read_item(Interpreter& in) { return in.signs_start_items() ? read_product(in) : read_sum(in); }
inline double read_float(Interpreter& in) { return float_of(in, read_item(in)); }
inline Vec3d read_vector(Interpreter& in) { return first_three(sized(in, read_item(in), 3)); }

// The place of .x, .red and the like; 5 for .gray, and -1 for any other word.
int component_of(Keyword word);
inline constexpr int grey_component = 5;

// colours.cpp
bool is_colour_keyword(Keyword word);
Numbers read_colour(Interpreter& in);
// Takes `filter 0.5` and the like, as long as they follow.
void read_colour_components(Interpreter& in, Numbers& colour);

// builtins.cpp
bool is_numeric_builtin(Keyword word);
// pi, x, clock and the like.
std::optional<Numbers> builtin_constant(Interpreter& in, Keyword word);
// A constant, or a function with its arguments. The word is taken already.
Numbers read_builtin(Interpreter& in, Keyword word);

}  // namespace wfrt::pov
