// Float, vector and colour expressions. They are evaluated as they are read, unless they have been compiled. Unlike
// the Parser's own functions, these let infinities and NaN through: a scene may compute them as long as no statement
// gets one.
#pragma once

#include <span>

#include "io/pov/language/arithmetic.h"
#include "io/pov/language/interpreter.h"

namespace wfrt::pov {

inline constexpr double seconds_per_day = 86400, seconds_before_2000 = 946684800;

[[noreturn]] void fail_size(Interpreter& in, int found, int wanted);
// As `promoted`, but too many components are an error.
inline Numbers sized(Interpreter& in, const Numbers& numbers, int size) {
  if (numbers.size > size) fail_size(in, numbers.size, size);
  return promoted(numbers, size);
}
inline double float_of(Interpreter& in, const Numbers& numbers) { return sized(in, numbers, 1).items[0]; }

// Sums and products. Comparisons need parentheses, since '<' also opens a vector.
Numbers read_sum(Interpreter& in);
// Reads the operators that may stand within parentheses: comparisons, & and |, and ?:.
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

// The arguments of a function that works on numbers alone: vectors, then floats. Other words have none.
struct Signature {
  int fewest = 0, most = 0;
  int vectors = 0;
};
Signature signature_of(Keyword word);
// The arguments fit the signature. Outside the function's domain the first component is not finite.
Numbers apply_builtin(Keyword word, std::span<const Numbers> arguments);
// From 0 to 1.
inline double draw_random(std::uint32_t& stream) {
  stream = stream * 1812433253U + 12345U;
  return stream / 4294967295.0;
}

}  // namespace wfrt::pov
