#include "io/pov/language/interpreter.h"

#include <fmt/format.h>

#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/limits.h"

namespace wfrt::pov {

Interpreter::Interpreter(Parser& owner, const std::filesystem::path& file, ReadContext& read_context, Statements& hooks)
    : parser(owner),
      context(read_context),
      statements(hooks),
      scene_file(file),
      search(file, read_context.options),
      version(read_context.options.version) {
  element_.bindings.emplace_back();
}

bool Interpreter::holds_back(Previous previous) const {
  if (brackets > declaration.brackets || open_directives.size() > declaration.open_directives) return false;
  if (previous.keyword == Keyword::none)
    return std::string_view(")}>]\0", 5).find(previous.symbol) != std::string_view::npos;
  // A word such as `red` starts a value before a macro, and ends one after a dot.
  return is_numeric_builtin(previous.keyword) ||
         (component_of(previous.keyword) >= 0 && parser.token_.kind == TokenKind::directive);
}

void Interpreter::expand(Previous previous) {
  constexpr std::size_t nowhere = std::numeric_limits<std::size_t>::max();
  Token& token = parser.token_;
  std::size_t semicolon_depth = nowhere;  // a ';' this deep in directives is left over from a declaration
  bool counted = false;                   // a directive has looked at the token already
  for (;;) {
    bool wanted = false;
    switch (token.kind) {
      case TokenKind::directive: {
        wanted = holds_back(previous);
        if (wanted) break;
        const Keyword word = token.directive.word;
        if (word == Keyword::declare || word == Keyword::local || word == Keyword::version)
          semicolon_depth = std::min(semicolon_depth, open_directives.size());
        run_directive(*this, word);
        break;
      }
      case TokenKind::identifier:
      case TokenKind::undeclared: wanted = resolve(token, previous); break;
      case TokenKind::end:
        wanted = input.depth() == 1 && open_directives.empty();
        if (wanted) break;
        if (!open_directives.empty() && (input.depth() == 1 || input.top().kind > FrameKind::include))
          fail_without_end(*this, open_directives.back().word, open_directives.back().position);
        leave_frame();
        break;
      case TokenKind::keyword:
      case TokenKind::symbol:
      case TokenKind::number:
      case TokenKind::string:
        wanted = token.symbol != ';' || semicolon_depth == nowhere || open_directives.size() < semicolon_depth;
    }
    if (wanted) break;
    counted = std::exchange(parser.ahead_, false);
    if (!counted) input.read(token);
  }
  if (!counted) deliver(token);
  parser.ahead_ = true;
}

// Returns false if the identifier was a macro, whose body comes next.
bool Interpreter::resolve(Token& token, Previous previous) {
  Name& name = *token.name;
  const Value* found = name.value();
  token.kind = found ? TokenKind::identifier : TokenKind::undeclared;
  if (!found) return true;
  if (!name.deprecation.empty() && name.bindings.size() == 1)
    parser.warn(last_position(), std::exchange(name.deprecation, ""));
  if (const auto* macro = found->as<MacroRef>()) {
    if (holds_back(previous)) return true;
    call_macro(*this, name, MacroRef(*macro));
    return false;
  }
  if (found->as<ArrayRef>() && input.next_symbol() == '[') select_element(token);
  return true;
}

void Interpreter::select_element(Token& token) {
  const Position position = last_position();
  const Name& name = *token.name;
  Cell cell = name.bindings.back().cell;
  while (cell->as<ArrayRef>() && input.next_symbol() == '[') {
    const ArrayRef array = *cell->as<ArrayRef>();
    Value* element = array->find(read_subscripts(name, *array));
    if (!element) parser.fail(position, fmt::format("this element of the array {} has no value", name.text));
    cell = Cell(array, element);
  }
  element_.bindings.back().cell = std::move(cell);
  token = {.kind = TokenKind::identifier, .location = position.location};
  token.name = &element_;
}

std::size_t Interpreter::read_subscripts(const Name& name, const ValueArray& array) {
  const Parser::Nesting nesting(parser);
  std::size_t index = 0;
  for (const std::size_t size : array.sizes()) {
    double subscript = 0;
    if (!take_compiled_subscript(*this, size, subscript)) {
      parser.expect('[');
      const Position position = parser.position();
      subscript = parser.number();
      if (!is_within_array(subscript, size)) {
        parser.fail(position, fmt::format("the index {} is outside the array {} of size {}",
                                          std::trunc(subscript + subscript_slack), name.text, size));
      }
      parser.expect(']');
    }
    index = index * size + array_index(subscript);
  }
  return index;
}

const Token& Interpreter::peek_raw() {
  if (!parser.ahead_) {
    input.read(parser.token_);
    deliver(parser.token_);
  }
  return parser.token_;
}

Name& Interpreter::take_name(std::string_view wanted) {
  const Token& token = peek_raw();
  if (token.kind == TokenKind::keyword)
    parser.fail(fmt::format("expected {}, but '{}' is a reserved word", wanted, spelling(token.keyword)));
  if ((token.kind != TokenKind::identifier && token.kind != TokenKind::undeclared) || token.name == &element_)
    parser.unexpected(wanted);
  return *parser.next().name;
}

std::uint32_t Interpreter::enter_call(FrameKind kind, Position site, std::string_view callee) {
  check_deadline(site);
  if (symbols.local_scope().level == max_call_depth)
    parser.fail(site, fmt::format("includes and macros nest more than {} deep at {}; is the recursion endless?",
                                  max_call_depth, callee));
  symbols.enter_scope();
  return sources.chain_of(site, kind == FrameKind::macro ? callee : std::string_view());
}

void Interpreter::leave_frame() {
  const FrameKind kind = input.top().kind;
  if (kind == FrameKind::include || kind == FrameKind::macro) symbols.leave_scope();
  // A loop that is left open cannot go round again once its tokens are gone.
  for (auto open = open_directives.rbegin(); open != open_directives.rend() && open->frame_depth >= input.depth();
       ++open)
    if (open->restart) fail_without_end(*this, open->word, open->position);
  input.pop();
}

void Interpreter::check_deadline(Position position) {
  if (context.options.may_expire() && ++steps_ % 16 == 0 && context.options.expired())
    parser.fail(position, "the time limit ran out while the scene was read");
}

}  // namespace wfrt::pov
