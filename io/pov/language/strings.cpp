#include "io/pov/language/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <ctime>
#include <functional>
#include <numeric>
#include <utility>

#include "io/pov/language/expression.h"
#include "io/pov/language/limits.h"

namespace wfrt::pov {
namespace {

std::size_t first_character_size(std::string_view text) {
  const auto size = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
  if (size < 2 || size > 4 || size > text.size()) return 1;
  return std::all_of(text.begin() + 1, text.begin() + size, [](char c) { return (c & 0xC0) == 0x80; }) ? size : 1;
}

// Takes up to `count` characters off the front of the text, and returns how many it took.
std::size_t remove_characters(std::string_view& text, std::size_t count) {
  constexpr std::size_t run = 64;  // of ASCII characters, which are skipped at once: loops take long strings apart
  std::size_t taken = 0;
  while (taken < count && !text.empty()) {
    const bool ascii = count - taken >= run && text.size() >= run &&
                       (std::accumulate(text.begin(), text.begin() + run, char{}, std::bit_or<char>()) & 0x80) == 0;
    if (ascii) {
      text.remove_prefix(run);
      taken += run;
      continue;
    }
    for (const std::size_t goal = min(taken + run, count); taken < goal && !text.empty(); ++taken)
      text.remove_prefix(first_character_size(text));
  }
  return taken;
}

// Of a character below 65,536.
std::string utf8_of(unsigned code) {
  const auto tail = [&](int shift) { return static_cast<char>(0x80 | (code >> shift & 0x3F)); };
  if (code < 0x80) return {static_cast<char>(code)};
  if (code < 0x800) return {static_cast<char>(0xC0 | code >> 6), tail(0)};
  return {static_cast<char>(0xE0 | code >> 12), tail(6), tail(0)};
}

int next_integer(Parser& parser) {
  parser.comma();
  return parser.integer();
}

// Reads the width and the number of decimals that end the arguments of str and vstr.
std::string read_format(Parser& parser, const Numbers& numbers, const std::string& separator) {
  constexpr int widest = 1000;
  const int width = clamp(next_integer(parser), -widest, widest);
  const int wanted = next_integer(parser);
  const int decimals = wanted < 0 ? 6 : min(wanted, widest);
  std::string text;
  for (int i = 0; i < numbers.size; ++i) {
    std::array<char, 2 * widest> item;
    std::snprintf(item.data(), item.size(), width < 0 ? "%0*.*f" : "%*.*f", std::abs(width), decimals,
                  numbers.items[i]);
    text += (i == 0 ? "" : separator) + item.data();
  }
  return text;
}

std::string read_vstr(Interpreter& in) {
  const int size = clamp(in.parser.integer(), 2, 5);
  in.parser.comma();
  Numbers vector = promoted(read_numbers(in), size);
  vector.size = size;
  in.parser.comma();
  const std::string separator = read_string(in);
  return read_format(in.parser, vector, separator);
}

std::string read_concat(Interpreter& in) {
  std::string text;
  do {
    text += read_string(in);
    if (text.size() > max_string_size) in.parser.fail(fmt::format("a string may hold {} bytes", max_string_size));
    in.parser.comma();
  } while (!in.parser.at(')'));
  return text;
}

std::string read_substr(Interpreter& in) {
  const std::string text = read_string(in);
  const std::int64_t first = next_integer(in.parser), count = next_integer(in.parser);
  std::string_view rest = text;
  const auto skip = [&](std::int64_t wanted) {
    if (wanted >= 0 && std::cmp_equal(remove_characters(rest, wanted), wanted)) return rest.data();
    in.parser.fail(fmt::format("substr asks for {} characters from place {} of a string of {}", count, first,
                               character_count(text)));
  };
  const char* start = skip(first - 1);
  return {start, skip(count)};
}

std::string read_datetime(Interpreter& in) {
  const double days = clamp(in.parser.number(), -1e7, 1e7);
  in.parser.comma();
  const std::string format = at_string(in) ? read_string(in) : "%Y-%m-%d %H:%M:%SZ";
  const auto seconds = static_cast<std::time_t>(std::floor(days * seconds_per_day + seconds_before_2000 + 0.5));
  std::tm parts{};
  gmtime_r(&seconds, &parts);
  std::array<char, 512> text;
  return {text.data(), std::strftime(text.data(), text.size(), format.c_str(), &parts)};
}

std::string with_letters_from(std::string text, char from, char to) {
  for (char& c : text)
    if (c >= from && c < from + 26) c = static_cast<char>(c - from + to);
  return text;
}

std::string read_string_call(Interpreter& in, Keyword function) {
  switch (function) {
    case Keyword::str: return read_format(in.parser, single(read_float(in)), "");
    case Keyword::vstr: return read_vstr(in);
    case Keyword::concat: return read_concat(in);
    case Keyword::substr: return read_substr(in);
    case Keyword::strupr: return with_letters_from(read_string(in), 'a', 'A');
    case Keyword::strlwr: return with_letters_from(read_string(in), 'A', 'a');
    case Keyword::datetime: return read_datetime(in);
    default: {
      const int code = in.parser.integer();
      if (code < 0 || code > 0xFFFF) in.parser.fail(fmt::format("chr needs a number from 0 to 65535, not {}", code));
      return utf8_of(code);
    }
  }
}

}  // namespace

std::size_t character_count(std::string_view text) { return remove_characters(text, text.size()); }

char32_t first_character(std::string_view text) {
  if (text.empty()) return 0;
  const std::size_t size = first_character_size(text);
  char32_t code = static_cast<unsigned char>(text[0]) & (size == 1 ? 0xFF : 0x7F >> size);
  for (std::size_t i = 1; i < size; ++i) code = code << 6 | (text[i] & 0x3F);
  return code;
}

// A backslash that starts no known escape stays, as in a path from Windows.
std::string string_of(Interpreter& in, const Token& token) {
  const std::string_view raw = in.sources.text_at(token.location).substr(1, token.length);
  std::string text;
  for (std::size_t i = 0; i < raw.size(); ++i) {
    if (raw[i] != '\\') {
      if (raw.substr(i, 2) != "\r\n") text += raw[i];
      continue;
    }
    const char letter = raw[++i];
    const std::string_view digits = raw.substr(i + 1, 4);
    unsigned code = 0;
    if (const std::size_t known = escape_letters.find(letter); known != std::string_view::npos) {
      text += escaped_characters[known];
    } else if (letter == 'u' && std::from_chars(digits.begin(), digits.end(), code, 16).ptr - digits.begin() == 4) {
      text += utf8_of(code);
      i += 4;
    } else {
      if (letter != '\\' && letter != '"' && letter != '\'') text += '\\';
      text += letter;
    }
  }
  return text;
}

bool at_string(Interpreter& in) {
  switch (in.parser.keyword()) {
    case Keyword::str:
    case Keyword::vstr:
    case Keyword::concat:
    case Keyword::chr:
    case Keyword::substr:
    case Keyword::strupr:
    case Keyword::strlwr:
    case Keyword::datetime:
    case Keyword::input_file_name: return true;
    default: return in.parser.peek().kind == TokenKind::string || in.value_as<std::string>();
  }
}

std::string read_string(Interpreter& in) {
  Parser& parser = in.parser;
  if (!at_string(in)) parser.unexpected("a string");
  const Token token = parser.next();
  if (token.kind == TokenKind::string) return string_of(in, token);
  if (token.kind == TokenKind::identifier) return *token.name->value()->as<std::string>();
  if (token.keyword == Keyword::input_file_name) return in.scene_file.string();
  const Parser::Nesting nesting(parser);
  parser.expect('(');
  std::string text = read_string_call(in, token.keyword);
  parser.expect(')');
  return text;
}

}  // namespace wfrt::pov
