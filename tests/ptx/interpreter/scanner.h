// The tokens of PTX: words, strings and single signs.
#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

#include "tests/ptx/interpreter/program.h"

namespace wfrt::ptx {

// Such as `.align 8 .b8 name[56]`.
struct Variable {
  std::string_view name, type;
  std::uint32_t size = 0, alignment = 0;
};

class Scanner {
 public:
  Scanner(std::string_view text, std::size_t start) : text_(text), end_(start) { next(); }

  // Empty at the end of the text.
  std::string_view peek() const { return token_; }
  std::size_t position() const { return end_ - token_.size(); }

  std::string_view next() {
    while (end_ < text_.size() && (std::isspace(text_[end_]) != 0 || text_.substr(end_, 2) == "//"))
      end_ = text_[end_] == '/' ? find("\n") : end_ + 1;
    const std::size_t start = end_;
    while (end_ < text_.size() && is_in_word(text_[end_])) ++end_;
    if (end_ == start && end_ < text_.size() && text_[end_++] == '"') end_ = find("\"") + 1;
    return std::exchange(token_, text_.substr(start, end_ - start));
  }
  bool take(std::string_view token) {
    if (token_ != token) return false;
    next();
    return true;
  }
  void expect(std::string_view token) {
    if (!take(token)) throw Fault("PTX: expected " + std::string(token) + " before " + std::string(token_));
  }
  void skip_past(std::string_view mark) {
    end_ = std::min(find(mark) + mark.size(), text_.size());
    next();
  }

  bool at_number() const { return token_.starts_with('-') || (!token_.empty() && std::isdigit(token_[0]) != 0); }
  // Reals are written as their bits, after 0f or 0d.
  std::uint64_t number() {
    if (!at_number()) throw Fault("PTX: expected a number before " + std::string(token_));
    const std::string digits(next());
    const bool real = digits.size() > 2 && (std::tolower(digits[1]) == 'f' || std::tolower(digits[1]) == 'd');
    return real ? std::stoull(digits.substr(2), nullptr, 16) : std::stoull(digits, nullptr, 0);
  }

  Variable variable() {
    Variable found;
    while (token_.starts_with('.')) {
      if (take(".align"))
        found.alignment = number();
      else if (const std::string_view word = next(); std::isdigit(word.back()) != 0)
        found.type = word;
    }
    found.size = std::stoi(std::string(found.type.substr(2))) / 8;
    found.alignment = std::max(found.alignment, found.size);
    found.name = next();
    if (take("[")) {
      found.size *= number();
      expect("]");
    }
    return found;
  }

 private:
  static bool is_in_word(char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '%' || c == '$' || c == '-';
  }
  std::size_t find(std::string_view mark) const { return std::min(text_.find(mark, end_), text_.size()); }

  std::string_view text_, token_;
  std::size_t end_;
};

}  // namespace wfrt::ptx
