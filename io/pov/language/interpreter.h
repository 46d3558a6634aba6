// The state of a scene's reading, and the step that turns raw tokens into those that the parser sees. The directives
// and expressions that work on this state are in the files beside this one.
#pragma once

#include <map>

#include "io/flatten/function_evaluator.h"
#include "io/pov/language/file_search.h"
#include "io/pov/language/input.h"

namespace wfrt::pov {

// A directive that waits for its #end.
struct OpenDirective {
  Keyword word;  // if_ for #ifdef and #ifndef too
  Position position;
  std::size_t frame_depth;
  Token* restart = nullptr;  // a #while's condition, a #for's body
  Name* counter = nullptr;
  double last = 0, step = 0;
};

struct IncludedFile {
  const Source* source = nullptr;
  StoredTokens tokens;  // from its second inclusion on
};

// While the value of a #declare is read, a directive or macro call that follows a complete value ends the value: it
// is held back until the declaration is done. These numbers tell it from those in the value's own brackets and macros.
struct DeclarationStart {
  int brackets = std::numeric_limits<int>::min();
  std::size_t open_directives = 0;
};

class Interpreter {
 public:
  Interpreter(Parser& owner, const std::filesystem::path& file, ReadContext& read_context, Statements& hooks);

  // Makes the next token the parser's.
  void advance() {
    Token& token = parser.token_;
    const Previous previous{token.symbol, token.keyword};
    input.read(token);
    if (token.kind < TokenKind::keyword || token.kind > TokenKind::string) return expand(previous);
    deliver(token);
  }
  // These look at the next token as it stands in the text: no directive is carried out, and no macro is called.
  const Token& peek_raw();
  bool accept_raw(Keyword word) { return parser.take_if(peek_raw().keyword == word); }
  bool accept_raw(char symbol) { return parser.take_if(peek_raw().symbol == symbol); }
  Name& take_name(std::string_view wanted);
  // The value of the next token, if it is an identifier. It holds until the token is taken.
  const Value* value() {
    const Token& token = parser.peek();
    return token.kind == TokenKind::identifier ? token.name->value() : nullptr;
  }
  template <class T>
  const T* value_as() {
    const Value* found = value();
    return found ? found->as<T>() : nullptr;
  }
  // The parser's next token as it stands among the stored ones. Null where the scanner reads, and for an array's
  // element.
  Token* next_stored_token() {
    Token* next = input.top().next;
    if (!next || !parser.ahead_) return next;
    const bool as_stored = next != input.top().stored->tokens.data() && next[-1].location == parser.token_.location;
    return as_stored ? next - 1 : nullptr;
  }
  // Takes the tokens from next_stored_token up to `end`. Their brackets are balanced.
  void skip_stored_tokens(Token* end) {
    if (parser.ahead_ && parser.token_.symbol == '(') --brackets;
    parser.token_ = end[-1];
    parser.ahead_ = false;
    input.top().next = end;
  }
  bool signs_start_items() const { return version && *version < 1.5; }
  // The scanner has taken a vector up to its closing bracket.
  void note_vector_end() { parser.token_.symbol = '>'; }
  // The position of the token that was last looked at.
  Position last_position() { return {parser.token_.location, input.top().chain}; }
  // Reads the subscripts that follow an array's name, and returns the element's slot.
  std::size_t read_subscripts(const Name& name, const ValueArray& array);

  // Opens the scope of an include file or a macro, and returns the chain for its frame.
  std::uint32_t enter_call(FrameKind kind, Position site, std::string_view callee);
  void leave_frame();
  // Loops and calls come by here, so that an endless scene meets its deadline.
  void check_deadline(Position position);

  Parser& parser;
  ReadContext& context;
  Statements& statements;
  const std::filesystem::path scene_file;
  const FileSearch search;
  std::size_t stored_elements = 0;  // outlives the arrays that count in it
  Sources sources;
  Symbols symbols;
  Input input;

  std::vector<OpenDirective> open_directives;
  DeclarationStart declaration;
  int brackets = 0;             // braces, parentheses and vectors that are open
  std::vector<Cell> arguments;  // of the macro calls that are being read
  std::vector<std::uint32_t> random_streams;
  std::optional<double> version;
  std::map<std::string, IncludedFile> included;  // by the name in the scene
  FunctionCache functions;
  std::vector<DataFileRef> unclosed_outputs;
  std::set<std::filesystem::path> outputs;  // all that were opened, with links followed
  int warnings = 0;

 private:
  // Facts about the token before the one that is being read.
  struct Previous {
    char symbol;
    Keyword keyword;
  };

  void deliver(const Token& token) {
    const char c = token.symbol;
    brackets += (c == '{' || c == '(' ? 1 : 0) - (c == '}' || c == ')' ? 1 : 0);
    parser.ahead_ = true;
  }
  void expand(Previous previous);
  bool holds_back(Previous previous) const;
  bool resolve(Token& token, Previous previous);
  void select_element(Token& token);

  Name element_;  // stands for the array element that was last named
  unsigned steps_ = 0;
};

}  // namespace wfrt::pov
