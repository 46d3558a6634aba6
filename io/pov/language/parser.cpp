#include "io/pov/language/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "io/pov/language/directives.h"
#include "io/pov/language/expression.h"
#include "io/pov/language/function_reader.h"
#include "io/pov/language/limits.h"
#include "io/pov/language/newer_versions.h"
#include "io/pov/language/strings.h"
#include "io/pov/language/transforms.h"

namespace wfrt::pov {
namespace {

// A declared value must not end its declaration and go on with directives or statements of its own.
void check_declared_value(Interpreter& in, const std::string& name, const std::string& value) {
  Scanner scanner(in.sources.add("<value of " + name + ">", value), in.sources, in.symbols, 0);
  bool ended = false;
  for (Token token; scanner.scan(token), token.kind != TokenKind::end; ended = token.symbol == ';')
    if (ended || token.kind == TokenKind::directive)
      throw SceneError(in.sources.source_location({token.location, 0}),
                       "a declared value is one expression, with no directives");
}

// The command line's declarations and headers, as the directives that they stand for.
std::string prelude_of(Interpreter& in) {
  const ReadOptions& options = in.context.options;
  std::string text;
  for (const auto& declare : options.declares) {
    check_declared_value(in, declare.first, declare.second);
    text += fmt::format("#declare {} = {}\n;\n", declare.first, declare.second);
  }
  for (const std::filesystem::path& header : options.include_headers) {
    text += "#include \"";
    for (const char c : header.string()) text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    text += "\"\n";
  }
  return text;
}

[[noreturn]] void fail_not_a_number(Parser& parser) { parser.fail("the expression before this is not a number (nan)"); }

inline double usable_number(Parser& parser, double value) {
  if (std::abs(value) <= largest_usable_number) return value;
  if (std::isnan(value)) fail_not_a_number(parser);
  return std::copysign(largest_usable_number, value);
}

inline Numbers usable_numbers(Parser& parser, const Numbers& numbers) {
  const auto item = [&](int i) { return usable_number(parser, numbers.items[i]); };
  return {{item(0), item(1), item(2), item(3), item(4)}, numbers.size};
}

std::string describe_token(Interpreter& in, const Token& token) {
  constexpr std::size_t longest = 60;
  const std::string_view text = in.sources.text_at(token.location).substr(0, longest);
  const std::string_view word = text.substr(0, text.find_first_not_of(word_characters, 1));
  switch (token.kind) {
    case TokenKind::end: return "the end of the file";
    case TokenKind::string: return "a string";
    case TokenKind::number: return fmt::format("the number {}", token.number);
    case TokenKind::symbol:
      if (token.symbol == stray_byte) return fmt::format("the byte 0x{:02x}", static_cast<unsigned char>(text[0]));
      return fmt::format("'{}'", text.substr(0, token.symbol == text[0] ? 1 : 2));
    case TokenKind::identifier:
    case TokenKind::undeclared: {
      if (const Value* value = token.name->value()) return fmt::format("'{}', {}", word, describe(*value));
      const std::string_view near = in.symbols.nearest(word);
      return fmt::format("'{}', which is not declared", word) +
             (near.empty() ? "" : fmt::format("; did you mean '{}'?", near));
    }
    case TokenKind::keyword:
    case TokenKind::directive: break;
  }
  return fmt::format("'{}'", word);
}

}  // namespace

Parser::Parser(const std::filesystem::path& file, std::optional<std::string> text, ReadContext& context,
               Statements& statements)
    : interpreter_(std::make_unique<Interpreter>(*this, file, context, statements)) {
  Interpreter& in = *interpreter_;
  const auto push = [&](const Source& source) {
    in.input.push(FrameKind::scene, 0, Scanner(source, in.sources, in.symbols, 0));
  };
  try {
    if (!text) context.files.push_back(file);
    push(text ? in.sources.add(file.string(), std::move(*text)) : in.sources.load(file));
  } catch (const std::system_error& error) {
    throw SceneError({file.string()}, "cannot read the file: " + error.code().message());
  }
  push(in.sources.add("<command line>", prelude_of(in)));
}

Parser::~Parser() = default;

void Parser::advance() { interpreter_->advance(); }

void Parser::expect(Keyword word) {
  if (!accept(word)) unexpected(fmt::format("'{}'", spelling(word)));
}

void Parser::expect(char symbol) {
  if (!accept(symbol)) unexpected(fmt::format("'{}'", symbol));
}

Block Parser::open(std::string_view name) {
  const Block block{name, position()};
  if (!accept('{')) unexpected(fmt::format("'{{' after {}", name));
  return block;
}

void Parser::expect_close(const Block& block) {
  if (!close(block)) unexpected(block);
}

void Parser::skip_rest(const Block& block) {
  for (std::size_t depth = 1; depth > 0;) {
    if (at_end() || peek().kind == TokenKind::directive) unexpected(block);
    const char symbol = next().symbol;
    if (symbol == '{') ++depth;
    if (symbol == '}') --depth;
  }
}

bool Parser::at_expression() {
  const Token& token = peek();
  switch (token.kind) {
    case TokenKind::number: return true;
    case TokenKind::symbol: return std::string_view("<(-+!").find(token.symbol) != std::string_view::npos;
    case TokenKind::keyword: return is_numeric_builtin(token.keyword) || is_colour_keyword(token.keyword);
    case TokenKind::identifier: {
      const Value& value = *token.name->value();
      return value.as<Numbers>() || value.as<FunctionRef>() || value.as<SplineRef>();
    }
    case TokenKind::end:
    case TokenKind::string:
    case TokenKind::undeclared:
    case TokenKind::directive: break;
  }
  return false;
}

bool Parser::at_colour() {
  const auto* named = interpreter_->value_as<Numbers>();
  return named ? named->size == 5 : is_colour_keyword(keyword());
}

bool Parser::at_string() { return pov::at_string(*interpreter_); }
std::string Parser::string() { return read_string(*interpreter_); }

Numbers Parser::numbers() { return usable_numbers(*this, read_numbers(*interpreter_)); }
double Parser::number() { return usable_number(*this, read_float(*interpreter_)); }
bool Parser::boolean() { return is_true(number()); }

int Parser::integer() {
  return static_cast<int>(clamp<double>(number(), std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

std::optional<double> Parser::optional_number() {
  if (!at_expression() || is_colour_keyword(keyword())) return std::nullopt;
  return number();
}

Vec2d Parser::vector2() {
  // As in POV-Ray, a third component is dropped: `x` is a fine uv vector.
  const Numbers n = usable_numbers(*this, sized(*interpreter_, read_item(*interpreter_), 3));
  return {n.items[0], n.items[1]};
}

Vec3d Parser::vector3() {
  const Vec3d v = read_vector(*interpreter_);
  return {usable_number(*this, v.x), usable_number(*this, v.y), usable_number(*this, v.z)};
}

std::array<double, 4> Parser::vector4() {
  const Numbers n = usable_numbers(*this, sized(*interpreter_, read_item(*interpreter_), 4));
  return {n.items[0], n.items[1], n.items[2], n.items[3]};
}

std::array<double, 5> Parser::vector5() { return promoted(numbers(), 5).items; }

Rgbft Parser::colour() {
  const Numbers n = usable_numbers(*this, read_colour(*interpreter_));
  return {narrow(first_three(n)), static_cast<float>(n.items[3]), static_cast<float>(n.items[4])};
}

std::optional<Affine3d> Parser::accept_transform() { return read_transform(*interpreter_); }
FunctionRef Parser::function() { return read_point_function(*interpreter_); }

FunctionEvaluator Parser::evaluator(const Function& function) {
  return interpreter_->functions.evaluator(function, interpreter_->statements.noise_generator());
}

Keyword Parser::declared_kind() {
  const auto* declared = interpreter_->value_as<Declared>();
  return declared ? declared->kind : Keyword::none;
}

std::shared_ptr<const void> Parser::take_declared() { return next().name->value()->as<Declared>()->value; }

double Parser::version() const { return interpreter_->version.value_or(3.7); }
std::optional<double> Parser::stated_version() const { return interpreter_->version; }

Position Parser::position() {
  peek();
  return interpreter_->last_position();
}

SourceLocation Parser::source_location(Position position) const {
  return interpreter_->sources.source_location(position);
}
void Parser::fail(const std::string& what) { fail(interpreter_->last_position(), what); }
void Parser::fail(Position position, const std::string& what) const {
  throw SceneError(source_location(position), what);
}
void Parser::warn(const std::string& what) { warn(interpreter_->last_position(), what); }

void Parser::warn(Position position, const std::string& what) {
  Interpreter& in = *interpreter_;
  if (in.warnings > max_warnings) return;
  if (in.warnings++ < max_warnings)
    in.context.diagnostics.warn(source_location(position), what);
  else
    in.context.diagnostics.warn({in.scene_file.string()}, "further warnings are not shown");
}

void Parser::unexpected(std::string_view wanted) {
  if (peek().kind == TokenKind::undeclared && is_newer_word(token_.name->text))
    fail(fmt::format("'{}' is not declared. As a keyword, {}", token_.name->text, needs_newer_version("it")));
  fail(fmt::format("expected {}, found {}", wanted, describe_token(*interpreter_, peek())));
}

void Parser::unexpected(const Block& block) {
  if (at_end()) fail(block.position, fmt::format("this {} is never closed: its '}}' is missing", block.name));
  if (is_newer_word(spelling(keyword()), block.name))
    fail(needs_newer_version(fmt::format("'{}' in this {}", spelling(keyword()), block.name)));
  const SourceLocation opened = source_location(block.position);
  const std::string file = opened.file == source_location(position()).file ? "" : " of " + opened.file;
  unexpected(fmt::format("more of the {} from line {}{}, or its '}}'", block.name, opened.line, file));
}

UnsupportedFeaturePtr Parser::unsupported(const std::string& feature) {
  return unsupported(interpreter_->last_position(), feature);
}

UnsupportedFeaturePtr Parser::unsupported(Position position, const std::string& feature) const {
  return std::make_shared<const UnsupportedFeature>(UnsupportedFeature{source_location(position), feature});
}

std::optional<std::filesystem::path> Parser::find_file(const std::string& name,
                                                       std::initializer_list<std::string_view> extensions) {
  return seek_file(*interpreter_, name, extensions);
}

void Parser::finish() { finish_files(*interpreter_); }

ReadContext& Parser::context() { return interpreter_->context; }

void Parser::fail_nesting() { fail(fmt::format("blocks, brackets and calls nest more than {} deep", max_nesting)); }

}  // namespace wfrt::pov
