// String expressions. Strings are UTF-8; a byte that is not part of a valid sequence counts as one character.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/pov/language/token.h"

namespace wfrt::pov {

class Interpreter;

// A backslash and one of the letters stands for the character at the same place.
inline constexpr std::string_view escape_letters = "abfnrtv0";
inline constexpr std::string_view escaped_characters{"\a\b\f\n\r\t\v\0", 8};

bool at_string(Interpreter& in);
std::string read_string(Interpreter& in);
// The value of a literal.
std::string string_of(Interpreter& in, const Token& token);

std::size_t character_count(std::string_view text);
// 0 for an empty string.
char32_t first_character(std::string_view text);

}  // namespace wfrt::pov
