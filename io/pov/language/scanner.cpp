#include "io/pov/language/scanner.h"

#include <fast_float/fast_float.h>

#include <array>

namespace wfrt::pov {
namespace {

enum class Character : std::uint8_t { other, blank, letter, digit };

constexpr auto character_classes = [] {
  std::array<Character, 256> classes{};
  for (const char c : std::string_view(" \t\n\r\v\f\x1a")) classes[c] = Character::blank;
  for (char c = 'a'; c <= 'z'; ++c) classes[c] = classes[c - 'a' + 'A'] = Character::letter;
  classes['_'] = Character::letter;
  for (char c = '0'; c <= '9'; ++c) classes[c] = Character::digit;
  return classes;
}();

Character class_of(char c) { return character_classes[static_cast<unsigned char>(c)]; }
bool starts_number(const char* at) { return class_of(at[*at == '.' ? 1 : 0]) == Character::digit; }

const char* past_blanks(const char* at) {
  while (class_of(*at) == Character::blank) ++at;
  return at;
}

// Old scenes leave out the '#' of these.
bool is_directive_without_hash(Keyword word) {
  return word == Keyword::declare || word == Keyword::include || word == Keyword::default_;
}

bool is_directive(Keyword word) {
  using enum Keyword;
  for (const Keyword directive :
       {declare, local, end,    if_,        else_, elseif, ifdef,   ifndef,  while_,          for_,
        switch_, case_, range,  break_,     macro, undef,  include, version, default_,        debug,
        warning, error, render, statistics, fopen, fclose, read,    write,   max_trace_level, max_intersections})
    if (word == directive) return true;
  return false;
}

}  // namespace

Scanner::Scanner(const Source& source, const Sources& sources, Symbols& symbols, std::uint32_t chain)
    : at_(source.text.data()),
      end_(at_ + source.text.size()),
      released_(at_),
      source_(&source),
      sources_(&sources),
      symbols_(&symbols),
      chain_(chain) {}

void Scanner::fail(const char* at, const std::string& what) const {
  throw SceneError(sources_->source_location({location_of(at), chain_}), what);
}

[[gnu::noinline]] void Scanner::skip_block_comment() {
  const char* start = at_;
  int depth = 0;
  do {
    if (at_ == end_) fail(start, "this comment is never closed (comments nest)");
    const int step = at_[0] == '/' && at_[1] == '*' ? 1 : at_[0] == '*' && at_[1] == '/' ? -1 : 0;
    depth += step;
    at_ += step == 0 ? 1 : 2;
  } while (depth > 0);
}

inline void Scanner::skip_blanks() {
  for (at_ = past_blanks(at_); *at_ == '/' && (at_[1] == '/' || at_[1] == '*'); at_ = past_blanks(at_)) {
    if (at_[1] == '*')
      skip_block_comment();
    else
      while (at_ != end_ && *at_ != '\n' && *at_ != '\r') ++at_;
  }
}

char Scanner::next_character() {
  skip_blanks();
  return *at_;
}

inline Name& Scanner::scan_word() {
  const char* start = at_;
  const char* at = start;
  std::uint32_t hash = 0;
  while (class_of(*at) >= Character::letter) hash = Symbols::hash_step(hash, *at++);
  at_ = at;
  return symbols_->intern({start, static_cast<std::size_t>(at - start)}, hash);
}

[[gnu::noinline]] void Scanner::scan_string(Token& token) {
  const char* start = at_;
  for (++at_; *at_ != '"'; ++at_) {
    if (*at_ == '\\') ++at_;
    if (at_ == end_) fail(start, "this string is never closed");
  }
  token.kind = TokenKind::string;
  token.length = static_cast<std::uint32_t>(at_++ - start - 1);
}

// A '#' before anything else is ignored.
[[gnu::noinline]] void Scanner::scan_directive(Token& token) {
  const std::uint32_t location = token.location;
  while (next_character() == '#') ++at_;
  scan(token);
  if (token.kind == TokenKind::directive) token.location = location;
  if (token.kind != TokenKind::keyword || !is_directive(token.keyword)) return;
  const Keyword word = token.keyword;
  token = {.kind = TokenKind::directive, .location = location};
  token.directive = {word, 0};
}

[[gnu::flatten]] void Scanner::scan(Token& token) {
  constexpr std::ptrdiff_t release_step = 2 << 20;
  if (at_ - released_ > release_step) source_->release(released_ = at_);
  skip_blanks();
  token = {.kind = TokenKind::symbol, .location = location_of(at_)};
  const char c = *at_;
  if (class_of(c) == Character::letter) {
    Name& name = scan_word();
    if (name.keyword == Keyword::none) {
      token.kind = TokenKind::identifier;
      token.name = &name;
    } else if (is_directive_without_hash(name.keyword)) {
      token.kind = TokenKind::directive;
      token.directive = {name.keyword, 0};
    } else {
      token.kind = TokenKind::keyword;
      token.keyword = name.keyword;
    }
  } else if (starts_number(at_)) {
    token.kind = TokenKind::number;
    at_ = fast_float::from_chars(at_, end_, token.number).ptr;
  } else if (c == '"') {
    scan_string(token);
  } else if (c == '#') {
    scan_directive(token);
  } else if (at_ == end_) {
    token.kind = TokenKind::end;
  } else if (at_[1] == '=' && (c == '<' || c == '>' || c == '!')) {
    token.symbol = c == '<' ? symbol_at_most : c == '>' ? symbol_at_least : symbol_unequal;
    at_ += 2;
  } else {
    token.symbol = c > ' ' && c <= '~' ? c : stray_byte;
    ++at_;
  }
}

[[gnu::flatten]] bool Scanner::scan_plain_vector(Vec3d& vector) {
  const char* at = at_;
  std::array<double, 3> items;
  for (int i = 0; i < 3; ++i) {
    at = past_blanks(at);
    if (!starts_number(*at == '-' ? at + 1 : at)) return false;
    at = past_blanks(fast_float::from_chars(at, end_, items[i]).ptr);
    if (*at++ != (i < 2 ? ',' : '>')) return false;
  }
  if (*at == '=') return false;
  at_ = at;
  vector = {items[0], items[1], items[2]};
  return true;
}

}  // namespace wfrt::pov
