// Where raw tokens come from: a stack of files that are being scanned and of stored tokens that are being replayed.
// Macros, loops and files that are included again run from stored tokens; all other text is never kept as tokens.
#pragma once

#include <optional>

#include "io/pov/language/scanner.h"

namespace wfrt::pov {

enum class FrameKind : std::uint8_t { scene, include, macro, loop };

struct Frame {
  FrameKind kind;
  std::uint32_t chain;
  Token* next = nullptr;  // among the stored tokens; null where the scanner reads
  StoredTokens stored;
  std::optional<Scanner> scanner;
};

// The directive that a skip stops at, besides the block's #end.
enum class SkipTo : std::uint8_t { end, branch };

class Input {
 public:
  Frame& top() { return *top_; }
  std::size_t depth() const { return frames_.size(); }
  void push(FrameKind kind, std::uint32_t chain, const Scanner& scanner);
  void push(FrameKind kind, std::uint32_t chain, StoredTokens tokens);
  void pop();

  // These stay within the top frame: at its end they give a token of kind `end`, again and again.
  void read(Token& token) {
    if (!top_->next) return top_->scanner->scan(token);
    token = *top_->next;
    top_->next += token.kind == TokenKind::end ? 0 : 1;
  }
  // The symbol of the next token, if it is one of a single character; otherwise anything but punctuation.
  char next_symbol() { return top_->next ? top_->next->symbol : top_->scanner->next_character(); }
  // Takes all up to and with the open block's #end, or its next #else, #elseif, #case or #range, and returns that.
  Token skip(SkipTo goal);
  // Takes all up to and with the open block's #end. Returns null if there is none.
  StoredTokens record_block();
  // Takes all that is left.
  StoredTokens record_rest();

 private:
  // Calls `visit` for each token up to and with the open block's next branch or #end, and returns that.
  template <class Visit>
  Token walk_branch(Visit visit);

  std::vector<Frame> frames_;
  Frame* top_ = nullptr;
};

}  // namespace wfrt::pov
