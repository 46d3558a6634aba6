#include "io/pov/language/directives.h"

#include "io/pov/language/newer_versions.h"

namespace wfrt::pov {
namespace {

void run_version(Interpreter& in) {
  const Position position = in.last_position();
  double version = 0;
  {
    const HeldDirectives held(in);
    version = in.parser.number();
    in.parser.accept(';');
  }
  if (version > 3.7001) in.parser.fail(position, needs_newer_version("this scene", version));
  in.version = std::round(version * 100) / 100;
}

// Before POV-Ray 3 max_trace_level and max_intersections were directives.
void run_old_setting(Interpreter& in, Keyword setting) {
  const std::uint32_t location = in.last_position().location;
  Token number;
  in.input.read(number);
  if (number.kind != TokenKind::number) in.parser.fail("expected a number after this directive");
  const auto word = [&](Keyword keyword) { return Token{TokenKind::keyword, 0, keyword, location}; };
  const auto symbol = [&](char c) { return Token{TokenKind::symbol, c, Keyword::none, location}; };
  std::vector<Token> tokens{word(Keyword::global_settings), symbol('{'), word(setting), number, symbol('}'), {}};
  tokens.back().location = location;
  in.input.push(FrameKind::scene, in.input.top().chain,
                std::make_shared<TokenList>(TokenList{.tokens = std::move(tokens)}));
}

}  // namespace

void run_directive(Interpreter& in, Keyword word) {
  Parser& parser = in.parser;
  const Position position = in.last_position();
  const Parser::Nesting nesting(parser);
  switch (word) {
    case Keyword::declare:
    case Keyword::local: return run_declare(in, word == Keyword::local);
    case Keyword::undef: return run_undef(in);
    case Keyword::macro: return define_macro(in);
    case Keyword::if_:
    case Keyword::ifdef:
    case Keyword::ifndef: return run_if(in, word);
    case Keyword::else_:
    case Keyword::elseif: return run_else(in, word);
    case Keyword::switch_: return run_switch(in);
    case Keyword::case_:
    case Keyword::range: return run_case(in, word);
    case Keyword::while_: return run_while(in);
    case Keyword::for_: return run_for(in);
    case Keyword::break_: return run_break(in);
    case Keyword::end: return run_end(in);
    case Keyword::include: return include_file(in, parser.string(), position);
    case Keyword::fopen: return run_fopen(in);
    case Keyword::fclose: return run_fclose(in);
    case Keyword::read: return run_read(in);
    case Keyword::write: return run_write(in);
    case Keyword::version: return run_version(in);
    case Keyword::default_: return in.statements.parse_default(parser);
    case Keyword::debug:
    case Keyword::render:
    case Keyword::statistics: return in.context.diagnostics.print(parser.string());
    case Keyword::warning: return parser.warn(position, parser.string());
    case Keyword::error: parser.fail(position, parser.string());
    default: return run_old_setting(in, word);
  }
}

}  // namespace wfrt::pov
