// The operators on floats, vectors and colours, for the interpreter and for compiled expressions.
#pragma once

#include <functional>

#include "io/pov/language/parser.h"

namespace wfrt::pov {

// Numbers nearer than this are equal.
inline constexpr double tolerance = 1e-10;
// 1/0 is only a warning, so statements get this in place of larger numbers.
inline constexpr double largest_usable_number = 1e17;

inline bool is_true(double value) { return std::abs(value) > tolerance; }
inline double are_both_true(double a, double b) { return is_true(a) && is_true(b); }
inline double is_either_true(double a, double b) { return is_true(a) || is_true(b); }

inline Numbers single(double value) { return {{value}, 1}; }
inline Numbers triple(Vec3d v) { return {{v.x, v.y, v.z}, 3}; }
inline Vec3d first_three(const Numbers& n) { return {n.items[0], n.items[1], n.items[2]}; }

// A float fills all places; a vector is padded with zeros, and never cut.
inline Numbers promoted(const Numbers& numbers, int size) {
  const auto item = [&](int i) { return numbers.items[numbers.size == 1 && i < size ? 0 : i]; };
  return {{item(0), item(1), item(2), item(3), item(4)}, max(numbers.size, size)};
}

// SourceLocation by place, with both promoted to the larger size.
template <class Operator>
void combine(Numbers& left, const Numbers& right, Operator apply) {
  const double first_left = left.items[0], first_right = right.items[0];
  left.items[0] = apply(first_left, first_right);
  const int size = max(left.size, right.size);
  for (int i = 1; i < size; ++i)
    left.items[i] = apply(left.size == 1 ? first_left : left.items[i], right.size == 1 ? first_right : right.items[i]);
  left.size = size;
}

// `sign` is '+', '-' or '!'.
inline void apply_sign(char sign, Numbers& operand) {
  for (int i = 0; i < operand.size; ++i) {
    double& item = operand.items[i];
    item = sign == '-' ? -item : sign == '!' ? static_cast<double>(!is_true(item)) : item;
  }
}

// In ASCII the operators * + - . / lie together, about the comma.
inline bool continues_sum(char c) { return c >= '*' && c <= '/' && c != ','; }

inline bool is_comparison(char c) {
  return c == '<' || c == '>' || c == '=' || c == symbol_at_most || c == symbol_at_least || c == symbol_unequal;
}

inline double compared(char relation, double a, double b) {
  const bool equal = a == b || std::abs(a - b) < tolerance;
  switch (relation) {
    case '<': return a < b;
    case '>': return a > b;
    case '=': return equal;
    case symbol_at_most: return a < b || equal;
    case symbol_at_least: return a > b || equal;
    default: return !equal;
  }
}

inline constexpr int grey_component = 5;

inline bool has_component(const Numbers& vector, int component) {
  return component == grey_component || component < vector.size;
}

inline double component_value(const Numbers& vector, int component) {
  return component == grey_component ? dot(first_three(promoted(vector, 3)), {0.297, 0.589, 0.114})
                                     : vector.items[component];
}

}  // namespace wfrt::pov
