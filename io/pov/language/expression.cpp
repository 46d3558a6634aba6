#include "io/pov/language/expression.h"

#include <fmt/format.h>

#include "io/pov/language/function_reader.h"
#include "io/pov/language/strings.h"

namespace wfrt::pov {
namespace {

// After the '<'.
Numbers read_vector_literal(Interpreter& in) {
  Parser& parser = in.parser;
  Frame& frame = in.input.top();
  if (Vec3d plain; !frame.next && frame.scanner->scan_plain_vector(plain)) {
    in.note_vector_end();
    return triple(plain);
  }
  const Parser::Nesting nesting(parser);
  Numbers vector{.size = 0};
  ++in.brackets;
  do {
    if (vector.size == 5) parser.unexpected("'>' after a vector's five components");
    vector.items[vector.size++] = read_float(in);
    parser.comma();
    if (parser.at_end()) parser.unexpected("the rest of the vector");
  } while (vector.size < 2 || !parser.accept('>'));
  --in.brackets;
  return vector;
}

Numbers read_component(Interpreter& in, const Numbers& vector) {
  const int component = component_of(in.parser.keyword());
  if (component < 0) in.parser.unexpected("a component such as x or red after '.'");
  if (!has_component(vector, component))
    in.parser.fail(fmt::format("{} has no .{}", describe({vector}), spelling(in.parser.keyword())));
  in.parser.next();
  return single(component_value(vector, component));
}

Numbers read_factor(Interpreter& in);

Numbers read_signed(Interpreter& in, char sign) {
  const Parser::Nesting nesting(in.parser);
  Numbers operand = read_factor(in);
  apply_sign(sign, operand);
  return operand;
}

// All but the three commonest operands, whose path is kept short.
[[gnu::noinline]] Numbers read_compound_operand(Interpreter& in) {
  Parser& parser = in.parser;
  const Parser::Nesting nesting(parser);
  const Token token = parser.peek();
  if (token.symbol == '-' || token.symbol == '+' || token.symbol == '!') return read_signed(in, parser.next().symbol);
  if (parser.accept('(')) {
    const Numbers inner = read_condition(in);
    parser.expect(')');
    return inner;
  }
  if (is_numeric_builtin(token.keyword)) return read_builtin(in, parser.next().keyword);
  if (is_colour_keyword(token.keyword)) return read_colour(in);
  if (const auto* function = in.value_as<FunctionRef>()) return read_function_call(in, FunctionRef(*function));
  if (const auto* spline = in.value_as<SplineRef>()) return read_spline_call(in, SplineRef(*spline));
  parser.unexpected("a number");
}

inline Numbers read_operand(Interpreter& in) {
  Parser& parser = in.parser;
  const Token& token = parser.peek();
  if (token.kind == TokenKind::number) return single(parser.next().number);
  if (parser.accept('<')) return read_vector_literal(in);
  if (const auto* named = in.value_as<Numbers>()) {
    parser.next();
    return *named;
  }
  return read_compound_operand(in);
}

// With compiled code this is mostly the whole sum.
[[gnu::noinline]] Numbers read_stored_operand(Interpreter& in) {
  Numbers compiled;
  return take_compiled(in, Grammar::sum, compiled) ? compiled : read_operand(in);
}

// The next three go on from a value that is read already.
inline void take_components(Interpreter& in, Numbers& factor) {
  while (in.parser.accept('.')) factor = read_component(in, factor);
}

Numbers read_factor(Interpreter& in) {
  Numbers factor = read_operand(in);
  take_components(in, factor);
  return factor;
}

void take_factors(Interpreter& in, Numbers& product) {
  Parser& parser = in.parser;
  while (parser.at('*') || parser.at('/')) {
    if (parser.next().symbol == '*') {
      combine(product, read_factor(in), std::multiplies());
      continue;
    }
    combine(product, read_factor(in), [&](double a, double b) {
      if (b != 0) return a / b;
      parser.warn("division by zero");
      return HUGE_VAL;
    });
  }
}

[[gnu::noinline]] void take_terms(Interpreter& in, Numbers& sum) {
  take_components(in, sum);
  take_factors(in, sum);
  while (in.parser.at('+') || in.parser.at('-')) {
    if (in.parser.next().symbol == '+')
      combine(sum, read_product(in), std::plus());
    else
      combine(sum, read_product(in), std::minus());
  }
}

Numbers read_string_comparison(Interpreter& in) {
  const std::string left = read_string(in);
  if (!is_comparison(in.parser.peek().symbol)) in.parser.unexpected("a comparison after the string");
  const char relation = in.parser.next().symbol;
  return single(compared(relation, left.compare(read_string(in)), 0));
}

Numbers read_comparison(Interpreter& in) {
  if (at_string(in)) return read_string_comparison(in);
  Numbers left = read_sum(in);
  while (is_comparison(in.parser.peek().symbol)) {
    const char relation = in.parser.next().symbol;
    combine(left, read_sum(in), [&](double a, double b) { return compared(relation, a, b); });
  }
  return left;
}

}  // namespace

void fail_size(Interpreter& in, int found, int wanted) {
  const std::string kind = found == 5 ? "a colour" : fmt::format("a vector of {} components", found);
  in.parser.fail(wanted == 1 ? "expected a float before this, found " + kind
                             : fmt::format("expected a vector of {} components before this, found {}", wanted, kind));
}

int component_of(Keyword word) {
  switch (word) {
    case Keyword::x:
    case Keyword::u:
    case Keyword::red: return 0;
    case Keyword::y:
    case Keyword::v:
    case Keyword::green: return 1;
    case Keyword::z:
    case Keyword::blue: return 2;
    case Keyword::t:
    case Keyword::filter: return 3;
    case Keyword::transmit: return 4;
    case Keyword::gray: return grey_component;
    default: return -1;
  }
}

Numbers read_product(Interpreter& in) {
  Numbers product = read_factor(in);
  take_factors(in, product);
  return product;
}

Numbers read_sum(Interpreter& in) {
  Numbers sum = in.input.top().next ? read_stored_operand(in) : read_operand(in);
  if (continues_sum(in.parser.peek().symbol)) take_terms(in, sum);
  return sum;
}

// & and | have the same precedence, and both arms of ?: are evaluated.
Numbers read_condition(Interpreter& in) {
  Parser& parser = in.parser;
  if (Numbers compiled; take_compiled(in, Grammar::condition, compiled)) {
    parser.peek();  // as below, so that a message points at the same token
    return compiled;
  }
  Numbers left = read_comparison(in);
  while (parser.at('&') || parser.at('|')) {
    const bool both = parser.next().symbol == '&';
    combine(left, read_comparison(in), both ? are_both_true : is_either_true);
  }
  if (!parser.at('?')) return left;
  const bool first = is_true(float_of(in, left));
  const Parser::Nesting nesting(parser);
  parser.next();
  const Numbers if_true = read_condition(in);
  parser.expect(':');
  const Numbers if_false = read_condition(in);
  return first ? if_true : if_false;
}

Numbers read_numbers(Interpreter& in) {
  Numbers numbers = read_sum(in);
  if (numbers.size == 5) read_colour_components(in, numbers);
  return numbers;
}

}  // namespace wfrt::pov
