#include "io/pov/language/function_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/scene/scene.h"
#include "io/flatten/texture_builder.h"
#include "io/function/formula.h"
#include "io/function/internal_functions.h"
#include "io/function/spline.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/transforms.h"

namespace wfrt::pov {
namespace {

// Within a function, u is another name for x, and v for y.
const Name* variable_named(Interpreter& in, const Token& token) {
  switch (token.keyword) {
    case Keyword::x:
    case Keyword::u: return &in.symbols.intern("x");
    case Keyword::y:
    case Keyword::v: return &in.symbols.intern("y");
    case Keyword::z: return &in.symbols.intern("z");
    default: return token.kind == TokenKind::identifier || token.kind == TokenKind::undeclared ? token.name : nullptr;
  }
}

const Name* take_variable(Interpreter& in) {
  const Name* name = variable_named(in, in.peek_raw());
  if (!name) in.parser.unexpected("a variable's name");
  in.parser.next();
  return name;
}

// Reads "(a, b ...)" after a function's name; `read` takes one argument.
template <class Read>
auto read_arguments(Parser& parser, std::size_t fewest, std::size_t most, Read read) {
  parser.expect('(');
  std::vector<decltype(read())> arguments;
  for (; !parser.at(')'); parser.comma()) arguments.push_back(read());
  if (arguments.size() < fewest || arguments.size() > most)
    parser.fail(fmt::format("the function takes {} {} arguments, but is given {}",
                            fewest == most              ? "exactly"
                            : arguments.size() < fewest ? "at least"
                                                        : "at most",
                            arguments.size() < fewest ? fewest : most, arguments.size()));
  parser.next();
  return arguments;
}

Term grey_of(const std::vector<Term>& colour) { return colour[0] * 0.297 + colour[1] * 0.589 + colour[2] * 0.114; }
Term is_not_zero(const Term& a) { return operate(Opcode::unequal, a, 0); }

// The expression of a float function. Unlike in the rest of the language, & binds tighter than |, and comparisons
// are exact.
class FormulaReader {
 public:
  FormulaReader(Interpreter& in, const std::vector<const Name*>& parameters)
      : in_(in), parser_(in.parser), builder_(static_cast<int>(parameters.size())), scope_(in.symbols.local_scope()) {
    for (const Name* name : parameters)
      variables_.emplace_back(name, builder_.parameter(static_cast<int>(variables_.size())));
  }

  FunctionRef read() { return builder_.finish(std::array{read_either()}); }

 private:
  Term read_either() {
    const Parser::Nesting nesting(parser_);
    Term left = read_both();
    while (parser_.accept('|')) {
      left = is_not_zero(left);
      left = operate(Opcode::maximum, left, is_not_zero(read_both()));
    }
    return left;
  }

  Term read_both() {
    Term left = read_relation();
    while (parser_.accept('&')) {
      left = is_not_zero(left);
      left = left * is_not_zero(read_relation());
    }
    return left;
  }

  Term read_relation() {
    for (Term left = read_terms();;) {
      if (parser_.accept('<'))
        left = operate(Opcode::less, left, read_terms());
      else if (parser_.accept('>'))
        left = operate(Opcode::less, read_terms(), left);
      else if (parser_.accept(symbol_at_most))
        left = operate(Opcode::at_most, left, read_terms());
      else if (parser_.accept(symbol_at_least))
        left = operate(Opcode::at_most, read_terms(), left);
      else if (parser_.accept('='))
        left = operate(Opcode::equal, left, read_terms());
      else if (parser_.accept(symbol_unequal))
        left = operate(Opcode::unequal, left, read_terms());
      else
        return left;
    }
  }

  Term read_terms() {
    Term left = read_factors();
    while (parser_.at('+') || parser_.at('-')) {
      const Opcode op = parser_.next().symbol == '+' ? Opcode::add : Opcode::subtract;
      left = operate(op, left, read_factors());
    }
    return left;
  }

  Term read_factors() {
    Term left = read_signed();
    while (parser_.at('*') || parser_.at('/')) {
      const Opcode op = parser_.next().symbol == '*' ? Opcode::multiply : Opcode::divide;
      left = operate(op, left, read_signed());
    }
    return left;
  }

  Term read_signed() {
    bool negative = false;
    while (parser_.at('+') || parser_.at('-')) negative = negative != (parser_.next().symbol == '-');
    const Term operand = read_operand();
    return negative ? -operand : operand;
  }

  Term read_operand() {
    if (parser_.peek().kind == TokenKind::number) return parser_.next().number;
    if (parser_.accept('(')) {
      const Term inner = read_either();
      parser_.expect(')');
      return inner;
    }
    if (const auto variable = accept_variable()) return *variable;
    if (const auto* function = in_.value_as<FunctionRef>()) return read_call(FunctionRef(*function));
    if (const auto* named = in_.value_as<Numbers>()) {
      const Numbers numbers = *named;
      parser_.next();
      return numbers.size == 1 ? numbers.items[0]
                               : read_component({numbers.items.begin(), numbers.items.begin() + numbers.size});
    }
    return read_builtin_term();
  }

  // A macro that is called within the function hides the function's variables with its own.
  std::optional<Term> accept_variable() {
    const Name* name = variable_named(in_, parser_.peek());
    if (!name || (!name->bindings.empty() && name->bindings.back().level > scope_.level)) return std::nullopt;
    const auto found =
        std::find_if(variables_.rbegin(), variables_.rend(), [&](const auto& v) { return v.first == name; });
    if (found == variables_.rend() && name->keyword == Keyword::none) return std::nullopt;
    parser_.next();
    // POV-Ray gives no meaning to a coordinate that is not a parameter, but accepts it.
    return found == variables_.rend() ? Term(0) : found->second;
  }

  std::vector<Term> read_terms_list(std::size_t fewest, std::size_t most) {
    return read_arguments(parser_, fewest, most, [&] { return read_either(); });
  }

  Term read_call(const FunctionRef& callee) {
    parser_.next();
    const std::vector<Term> results = builder_.call(*callee, read_terms_list(callee->parameters, callee->parameters));
    return results.size() == 1 ? results[0] : read_component(results);
  }

  Term read_component(const std::vector<Term>& items) {
    if (!parser_.accept('.')) parser_.unexpected("a component such as .x or .gray, since a function works with floats");
    const Token token = parser_.peek();
    const std::string_view word = variable_named(in_, token) ? variable_named(in_, token)->text : std::string_view();
    const auto component = static_cast<std::size_t>(word == "grey" ? grey_component : component_of(token.keyword));
    const bool mixed = component == grey_component || word == "hf";
    if (mixed ? items.size() < 3 : component >= items.size()) parser_.unexpected("a component of this vector");
    parser_.next();
    if (word == "hf") return (items[0] + items[1] / 255) * 0.996093;
    return mixed ? grey_of(items) : items[component];
  }

  Term read_loop(Opcode gather) {
    parser_.expect('(');
    const Name* name = take_variable(in_);
    parser_.expect(',');
    const Term first = read_either();
    parser_.expect(',');
    const Term last = read_either();
    parser_.expect(',');
    const Term counter = variables_.emplace_back(name, builder_.counter()).second;
    const Term body = read_either();
    variables_.pop_back();
    parser_.expect(')');
    return builder_.loop(gather, counter, first, last, body);
  }

  // min and max gather as they go, so that a long list holds no more than two registers.
  Term read_extreme(Opcode op) {
    std::optional<Term> result;
    read_arguments(parser_, 1, max_function_steps, [&] {
      const Term next = read_either();
      return result = result ? operate(op, *result, next) : next;
    });
    return *result;
  }

  Term read_binary(Opcode op) {
    const std::vector<Term> a = read_terms_list(2, 2);
    return operate(op, a[0], a[1]);
  }

  Term read_builtin_term() {
    const Keyword word = parser_.keyword();
    if (const auto constant = builtin_constant(in_, word); constant && constant->size == 1) {
      parser_.next();
      return constant->items[0];
    }
    if (const auto unary = unary_of(word)) {
      parser_.next();
      return operate(*unary, read_terms_list(1, 1)[0]);
    }
    if (parser_.accept(Keyword::radians)) return read_terms_list(1, 1)[0] * (pi / 180);
    if (parser_.accept(Keyword::degrees)) return read_terms_list(1, 1)[0] * (180 / pi);
    if (parser_.accept(Keyword::atan2)) return read_binary(Opcode::arc_tangent);
    if (parser_.accept(Keyword::pow)) return read_binary(Opcode::power);
    if (parser_.accept(Keyword::mod)) return read_binary(Opcode::remainder);
    if (parser_.accept(Keyword::div)) return operate(Unary::truncate, read_binary(Opcode::divide));
    if (parser_.accept(Keyword::min)) return read_extreme(Opcode::minimum);
    if (parser_.accept(Keyword::max)) return read_extreme(Opcode::maximum);
    if (parser_.accept(Keyword::sum)) return read_loop(Opcode::add);
    if (parser_.accept(Keyword::prod)) return read_loop(Opcode::multiply);
    if (!parser_.accept(Keyword::select)) parser_.unexpected("a float that a function can compute");
    const std::vector<Term> a = read_terms_list(3, 4);
    return operate(Opcode::choose, a[0], a[1], a.size() == 3 ? a[2] : operate(Opcode::choose, -a[0], a[3], a[2]));
  }

  Interpreter& in_;
  Parser& parser_;
  FormulaBuilder builder_;
  Scope scope_;
  std::vector<std::pair<const Name*, Term>> variables_;
};

FunctionRef function_of_resource(Opcode op, FunctionTexture texture, int parameters, int results) {
  FormulaBuilder builder(parameters);
  const auto resource = std::make_shared<const FunctionTexture>(std::move(texture));
  std::vector<Term> arguments, values;
  for (int i = 0; i < parameters; ++i) arguments.push_back(builder.parameter(i));
  for (int i = 0; i < results; ++i) values.push_back(builder.look_up(op, resource, i, arguments));
  return builder.finish(values);
}

FunctionRef function_of_spline(const SplineRef& spline) {
  const auto add = [spline](TextureBuilder& builder) {
    Scene& scene = builder.scene();
    Vector<SplineKnot>& knots = scene.functions.knots;
    const Range range{static_cast<Index>(knots.size()), static_cast<Index>(spline->knots.size())};
    knots.insert(knots.end(), spline->knots.begin(), spline->knots.end());
    return append(scene.functions.splines, {range, spline->kind});
  };
  return function_of_resource(Opcode::spline, {add}, 1, spline->size);
}

FunctionRef function_of_transform(const Affine3d& map) {
  FormulaBuilder builder(3);
  std::array<Term, 3> image;
  for (int axis = 0; axis < 3; ++axis) {
    image[axis] = builder.parameter(0) * map.x[axis];
    image[axis] = image[axis] + builder.parameter(1) * map.y[axis];
    image[axis] = image[axis] + builder.parameter(2) * map.z[axis] + map.offset[axis];
  }
  return builder.finish(image);
}

FunctionRef read_function_body(Interpreter& in, const std::vector<const Name*>& parameters) {
  Parser& parser = in.parser;
  if (parser.at(Keyword::pigment))
    return function_of_resource(Opcode::pigment, in.statements.parse_function_texture(parser), 3, 5);
  if (parser.at(Keyword::pattern))
    return function_of_resource(Opcode::pattern, in.statements.parse_function_texture(parser), 3, 1);
  if (parser.at(Keyword::transform)) return function_of_transform(*read_transform(in));
  if (parser.accept(Keyword::spline)) return function_of_spline(read_spline(in));
  if (!parser.accept(Keyword::internal)) return FormulaReader(in, parameters).read();
  parser.expect('(');
  FunctionRef function = internal_function(parser.integer());
  if (!function) parser.fail("there is no internal function of this number");
  parser.expect(')');
  return function;
}

std::vector<const Name*> read_parameters(Interpreter& in) {
  if (!in.parser.accept('(')) return {&in.symbols.intern("x"), &in.symbols.intern("y"), &in.symbols.intern("z")};
  std::vector<const Name*> names;
  do {
    if (names.size() == max_function_parameters)
      in.parser.fail(fmt::format("a function may have {} parameters", max_function_parameters));
    names.push_back(take_variable(in));
    in.accept_raw(',');
  } while (!in.accept_raw(')'));
  return names;
}

}  // namespace

std::optional<Unary> unary_of(Keyword word) {
  switch (word) {
    case Keyword::abs: return Unary::abs;
    case Keyword::sqrt: return Unary::sqrt;
    case Keyword::floor: return Unary::floor;
    case Keyword::ceil: return Unary::ceil;
    case Keyword::int_: return Unary::truncate;
    case Keyword::exp: return Unary::exp;
    case Keyword::ln: return Unary::ln;
    case Keyword::log: return Unary::log10;
    case Keyword::sin: return Unary::sin;
    case Keyword::cos: return Unary::cos;
    case Keyword::tan: return Unary::tan;
    case Keyword::asin: return Unary::asin;
    case Keyword::acos: return Unary::acos;
    case Keyword::atan: return Unary::atan;
    case Keyword::sinh: return Unary::sinh;
    case Keyword::cosh: return Unary::cosh;
    case Keyword::tanh: return Unary::tanh;
    case Keyword::asinh: return Unary::asinh;
    case Keyword::acosh: return Unary::acosh;
    case Keyword::atanh: return Unary::atanh;
    default: return std::nullopt;
  }
}

FunctionRef read_function(Interpreter& in) {
  const Parser::Nesting nesting(in.parser);
  const std::vector<const Name*> parameters = read_parameters(in);
  const Block block = in.parser.open(Keyword::function);
  try {
    FunctionRef function = read_function_body(in, parameters);
    in.parser.expect_close(block);
    return function;
  } catch (const FormulaError& error) {
    in.parser.fail(block.position, error.what());
  }
}

FunctionRef read_point_function(Interpreter& in) {
  const Position position = in.parser.position();
  FunctionRef function = read_function(in);
  if (function->parameters > 3 || (function->results != 1 && function->results != 5))
    in.parser.fail(position, "a float function of x, y and z is needed here");
  return function;
}

Numbers read_function_call(Interpreter& in, const FunctionRef& function) {
  in.parser.next();
  const std::vector<double> arguments =
      read_arguments(in.parser, function->parameters, function->parameters, [&] { return read_float(in); });
  if (function->unsupported) in.context.diagnostics.report(*function->unsupported);
  return function_value(in, *function, arguments.data());
}

Numbers function_value(Interpreter& in, const Function& function, const double* arguments) {
  in.check_deadline(in.last_position());
  Numbers result{.size = function.results};
  in.parser.evaluator(function).call(arguments, result.items.data());
  return result;
}

}  // namespace wfrt::pov
