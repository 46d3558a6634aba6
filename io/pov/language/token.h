#pragma once

#include <cstdint>

#include "io/pov/language/keywords.h"

namespace wfrt::pov {

struct Name;
struct Value;

enum class TokenKind : std::uint8_t {
  end,  // of the scene
  keyword,
  symbol,
  number,
  string,
  identifier,  // declared, or an element of an array
  undeclared,
  directive,  // never leaves the language layer
};

// The symbols of two characters. All others are their own character.
inline constexpr char symbol_at_most = 'l', symbol_at_least = 'g', symbol_unequal = 'n';

struct Token {
  TokenKind kind = TokenKind::end;
  char symbol = 0;                  // 0 unless it is one
  Keyword keyword = Keyword::none;  // none unless it is one
  std::uint32_t location = 0;       // a byte among all source files
  union {
    double number = 0;
    Name* name;            // of an identifier
    std::uint32_t length;  // of a string, within its quotes
    struct {
      Keyword word;
      std::uint32_t skip;  // stored tokens up to the block's next #else or #end; 0 until known
    } directive;
  };
};

// A compact source location. Parser::source_location spells it out.
struct Position {
  std::uint32_t location = 0;
  std::uint32_t chain = 0;  // the includes and macro calls that led there
};

}  // namespace wfrt::pov
