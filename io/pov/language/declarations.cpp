// Declarations, arrays and macros.
#include <fmt/format.h>

#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/function_reader.h"
#include "io/pov/language/limits.h"
#include "io/pov/language/newer_versions.h"
#include "io/pov/language/transforms.h"

namespace wfrt::pov {
namespace {

[[noreturn]] void fail_arrays_full(Interpreter& in) {
  in.parser.fail(
      fmt::format("arrays may hold {} elements in all, and nest {} deep", max_stored_elements, max_array_depth));
}

[[noreturn]] void fail_not_an_array(Interpreter& in, const Name& name) {
  in.parser.fail(fmt::format("{} has a subscript too many: only an array can have one", name.text));
}

void set_element(Interpreter& in, ValueArray& array, std::size_t index, Value&& value) {
  Value* element = array.make_room(index);
  if (!element) fail_arrays_full(in);
  *element = std::move(value);
}

Value read_value(Interpreter& in);

void read_initialiser(Interpreter& in, ValueArray& array, std::size_t dimension, std::size_t row) {
  Parser& parser = in.parser;
  const Block block = parser.open("array");
  const std::size_t size = array.sizes()[dimension];
  for (std::size_t i = 0; i < size; ++i) {
    if (parser.at('}')) parser.fail(fmt::format("the array needs {} elements here, but has {}", size, i));
    if (dimension + 1 < array.sizes().size())
      read_initialiser(in, array, dimension + 1, row * size + i);
    else
      set_element(in, array, row * size + i, read_value(in));
    parser.comma();
  }
  if (!parser.at_end() && !parser.at('}')) parser.unexpected(fmt::format("'}}' after the array's {} elements", size));
  parser.expect_close(block);
}

ArrayRef read_array(Interpreter& in) {
  Parser& parser = in.parser;
  std::vector<std::size_t> sizes;
  double count = 1;
  if (parser.at('{') || parser.at(';')) parser.fail(needs_newer_version("an array without a size"));
  do {
    parser.expect('[');
    const double size = std::trunc(parser.number() + 1e-8);
    count *= size;
    if (size < 1 || count > max_array_size)
      parser.fail(fmt::format("an array must have from 1 to {} elements", max_array_size));
    if (sizes.size() == 5) parser.fail("an array has at most 5 dimensions");
    sizes.push_back(static_cast<std::size_t>(size));
    parser.expect(']');
  } while (in.input.next_symbol() == '[');
  auto array = std::make_shared<ValueArray>(std::move(sizes), in.stored_elements);
  if (parser.at('{')) read_initialiser(in, *array, 0, 0);
  return array;
}

// A function's or spline's name with a bracket after it starts an expression; alone it is the value.
Value read_value(Interpreter& in) {
  Parser& parser = in.parser;
  const Parser::Nesting nesting(parser);
  if (const Value* named = in.value(); named && !named->as<Numbers>()) {
    const bool call = (named->as<FunctionRef>() || named->as<SplineRef>()) && in.input.next_symbol() == '(';
    if (named->as<DataFileRef>() || named->as<MacroRef>()) parser.unexpected("a value");
    if (!call) {
      Value copy = *named;
      if (auto* array = std::get_if<ArrayRef>(&copy.held); array && !(*array = (*array)->copy())) fail_arrays_full(in);
      parser.next();
      return copy;
    }
  }
  if (parser.at_expression()) return {read_numbers(in)};
  if (parser.at_string()) return {parser.string()};
  if (parser.accept(Keyword::array)) return {read_array(in)};
  if (parser.accept(Keyword::spline)) return {read_spline(in)};
  if (parser.accept(Keyword::function)) return {read_function(in)};
  if (parser.at(Keyword::transform)) return {std::make_shared<const Affine3d>(*read_transform(in))};
  if (parser.keyword() != Keyword::none)
    if (auto declared = in.statements.parse_declared(parser)) return {std::move(*declared)};
  parser.unexpected("a value");
}

Cell read_argument(Interpreter& in) {
  if (in.value()) {
    const char after = in.input.next_symbol();
    if (after == ',' || after == ')') return in.parser.next().name->bindings.back().cell;
  }
  return std::make_shared<Value>(read_value(in));
}

Value read_assignment(Interpreter& in, const Name& name) {
  Parser& parser = in.parser;
  parser.expect('=');
  const HeldDirectives held(in);
  Value value = read_value(in);
  if (value.as<Numbers>() && !parser.accept(';') && parser.version() >= 3.5)
    parser.unexpected("';' after the value of " + name.text);
  return value;
}

std::string read_deprecation(Interpreter& in) {
  in.accept_raw(Keyword::once);
  return in.peek_raw().kind == TokenKind::string ? in.parser.string() : "this identifier is deprecated";
}

}  // namespace

Target::Target(Interpreter& in, Name& name, bool local)
    : name_(&name), scope_(local ? in.symbols.local_scope() : in.symbols.declaring_scope(name)) {
  for (const Value* value = name.value(); in.input.next_symbol() == '['; value = array_->find(index_)) {
    if (!value || !value->as<ArrayRef>()) fail_not_an_array(in, name);
    array_ = ArrayRef(*value->as<ArrayRef>());
    index_ = in.read_subscripts(name, *array_);
  }
}

void Target::assign(Interpreter& in, Value&& value) const {
  if (array_) return set_element(in, *array_, index_, std::move(value));
  in.symbols.assign(*name_, scope_, std::move(value));
}

void run_declare(Interpreter& in, bool local) {
  std::string deprecation;
  if (in.accept_raw(Keyword::deprecated)) deprecation = read_deprecation(in);
  if (const char c = in.peek_raw().symbol; c == '(' || c == '<' || c == '{')
    in.parser.fail(needs_newer_version("declaring several names at once"));
  Name& name = in.take_name("a name to declare");
  const Target target(in, name, local);
  if (Numbers compiled; take_compiled_assignment(in, compiled))
    target.assign(in, {compiled});
  else
    target.assign(in, read_assignment(in, name));
  // A local that hides a deprecated name is another variable.
  if ((!deprecation.empty() || !name.deprecation.empty()) && name.bindings.size() == 1)
    name.deprecation = std::move(deprecation);
}

void run_undef(Interpreter& in) {
  Name& name = in.take_name("a name to undefine");
  if (name.bindings.empty()) return in.parser.warn(name.text + " is not declared");
  if (in.input.next_symbol() == '[') return Target(in, name, false).assign(in, {});
  name.bindings.pop_back();
}

bool read_defined(Interpreter& in) {
  in.parser.expect('(');
  const bool reserved = in.peek_raw().kind == TokenKind::keyword;
  const Name& name = reserved ? in.symbols.intern(spelling(in.parser.next().keyword)) : in.take_name("a name");
  const Value* value = name.value();
  for (ArrayRef array; in.input.next_symbol() == '[';) {
    if (!value || !value->as<ArrayRef>()) fail_not_an_array(in, name);
    array = ArrayRef(*value->as<ArrayRef>());
    value = array->find(in.read_subscripts(name, *array));
  }
  in.parser.expect(')');
  return value != nullptr;
}

void define_macro(Interpreter& in) {
  const Position position = in.last_position();
  Name& name = in.take_name("the macro's name");
  auto macro = std::make_shared<Macro>();
  in.parser.expect('(');
  while (!in.accept_raw(')')) {
    macro->parameters.push_back(&in.take_name("a parameter's name or ')'"));
    if (macro->parameters.back()->text == "optional" && in.peek_raw().kind == TokenKind::identifier)
      in.parser.fail(needs_newer_version("an optional parameter"));
    in.accept_raw(',');
  }
  macro->body = in.input.record_block();
  if (!macro->body) fail_without_end(in, Keyword::macro, position);
  in.symbols.assign(name, Scope{}, {std::move(macro)});
}

void call_macro(Interpreter& in, const Name& name, const MacroRef& macro) {
  Parser& parser = in.parser;
  const Parser::Nesting nesting(parser);
  const Position site = in.last_position();
  if (in.input.next_symbol() != '(') parser.fail(site, fmt::format("expected '(' after the macro {}", name.text));
  parser.next();
  const std::size_t first = in.arguments.size();
  while (!parser.accept(')')) {
    Cell argument = read_argument(in);
    in.arguments.push_back(std::move(argument));
    parser.comma();
  }
  const std::size_t count = in.arguments.size() - first;
  if (count != macro->parameters.size())
    parser.fail(site, fmt::format("the macro {} has {} parameters, but is given {}", name.text,
                                  macro->parameters.size(), count));

  in.input.push(FrameKind::macro, in.enter_call(FrameKind::macro, site, name.text), macro->body);
  open_directive(in, Keyword::macro, site);
  for (std::size_t i = 0; i < count; ++i) in.symbols.bind(*macro->parameters[i], std::move(in.arguments[first + i]));
  in.arguments.resize(first);
}

}  // namespace wfrt::pov
