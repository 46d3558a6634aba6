#include "io/pov/language/input.h"

namespace wfrt::pov {
namespace {

bool opens_directive_block(Keyword word) {
  using enum Keyword;
  return word == if_ || word == ifdef || word == ifndef || word == switch_ || word == while_ || word == for_ ||
         word == macro;
}

bool starts_branch(Keyword word) {
  return word == Keyword::else_ || word == Keyword::elseif || word == Keyword::case_ || word == Keyword::range;
}

bool ends_block(const Token& token) { return token.kind == TokenKind::end || token.directive.word == Keyword::end; }

}  // namespace

void Input::push(FrameKind kind, std::uint32_t chain, const Scanner& scanner) {
  frames_.push_back({kind, chain, nullptr, nullptr, scanner});
  top_ = &frames_.back();
}

void Input::push(FrameKind kind, std::uint32_t chain, StoredTokens tokens) {
  Token* first = tokens->tokens.data();
  frames_.push_back({kind, chain, first, std::move(tokens)});
  top_ = &frames_.back();
}

void Input::pop() {
  frames_.pop_back();
  top_ = frames_.empty() ? nullptr : &frames_.back();
}

template <class Visit>
Token Input::walk_branch(Visit visit) {
  Token token;
  for (std::size_t depth = 0;;) {
    read(token);
    if (token.kind == TokenKind::end) return token;
    visit(token);
    if (token.kind != TokenKind::directive) continue;
    const Keyword word = token.directive.word;
    if (depth == 0 && (word == Keyword::end || starts_branch(word))) return token;
    if (opens_directive_block(word)) ++depth;
    if (word == Keyword::end) --depth;
  }
}

// Where a skip ends depends only on where it starts. So the stored token before the start remembers it.
Token Input::skip(SkipTo goal) {
  for (;;) {
    Token* const start = top_->next;
    Token* const memo = start && start != top_->stored->tokens.data() ? start - 1 : nullptr;
    const bool has_room = memo && (memo->kind == TokenKind::directive || memo->symbol == ')');
    Token found;
    if (has_room && memo->directive.skip > 0) {
      top_->next += memo->directive.skip;
      found = top_->next[-1];
    } else {
      found = walk_branch([](const Token&) {});
      if (has_room && found.kind != TokenKind::end)
        memo->directive.skip = static_cast<std::uint32_t>(top_->next - start);
    }
    if (goal == SkipTo::branch || ends_block(found)) return found;
  }
}

StoredTokens Input::record_block() {
  std::vector<Token> tokens;
  Token last;
  do {
    last = walk_branch([&](const Token& token) { tokens.push_back(token); });
  } while (!ends_block(last));
  if (last.kind == TokenKind::end) return nullptr;
  tokens.push_back({.location = last.location});
  return std::make_shared<TokenList>(TokenList{.tokens = std::move(tokens)});
}

StoredTokens Input::record_rest() {
  std::vector<Token> tokens;
  do {
    read(tokens.emplace_back());
  } while (tokens.back().kind != TokenKind::end);
  return std::make_shared<TokenList>(TokenList{.tokens = std::move(tokens)});
}

}  // namespace wfrt::pov
