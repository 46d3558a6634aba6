// Turns the text of one file into tokens.
#pragma once

#include "io/pov/language/sources.h"
#include "io/pov/language/symbols.h"

namespace wfrt::pov {

// The symbol of a byte that has no place in a scene.
inline constexpr char stray_byte = '\x7f';
inline constexpr std::string_view word_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

class Scanner {
 public:
  Scanner(const Source& source, const Sources& sources, Symbols& symbols, std::uint32_t chain);

  // Every word that is no keyword comes as an identifier, declared or not.
  void scan(Token& token);
  // The first character of the next token.
  char next_character();
  // After a '<': takes "x, y, z>" if all three are plain numbers. Exported scenes hold little else.
  bool scan_plain_vector(Vec3d& vector);

 private:
  void skip_blanks();
  void skip_block_comment();
  Name& scan_word();
  void scan_string(Token& token);
  void scan_directive(Token& token);
  std::uint32_t location_of(const char* at) const {
    return source_->first_location + static_cast<std::uint32_t>(at - source_->text.data());
  }
  [[noreturn]] void fail(const char* at, const std::string& what) const;

  const char* at_;
  const char* end_;
  const char* released_;  // the text before this is out of memory
  const Source* source_;
  const Sources* sources_;
  Symbols* symbols_;
  std::uint32_t chain_;
};

}  // namespace wfrt::pov
