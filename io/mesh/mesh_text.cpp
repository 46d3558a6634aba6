#include "io/mesh/mesh_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "io/base/files.h"

namespace wfrt {
namespace {

// Control characters count as spaces, for the Ctrl-Z that ends some files.
bool is_field_gap(char c) { return static_cast<unsigned char>(c) <= ' '; }

bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) > '~'; }

}  // namespace

MeshText::MeshText(std::string text, SourceLocation file, Diagnostics& diagnostics, bool binary)
    : text_(std::move(text)),
      file_(std::move(file)),
      has_lines_(!binary),
      messages_(diagnostics, [this] { return has_lines_ ? source_location(field_) : file_; }) {
  if (!binary) text_.erase(0, text_.size() - decode_text(text_, {file_.file, 1}).size());
}

void MeshText::skip_spaces() {
  while (!at_line_end()) {
    if (is_field_gap(text_[at_])) {
      ++at_;
    } else if (text_[at_] == '\\' && (text_[at_ + 1] == '\n' || text_[at_ + 1] == '\r')) {
      at_ += text_.compare(at_ + 1, 2, "\r\n") == 0 ? 3 : 2;
    } else {
      break;
    }
  }
  field_ = at_;
}

bool MeshText::at_end() {
  skip_spaces();
  return at_line_end() || text_[at_] == '#';
}

void MeshText::end_record() {
  if (!at_end()) warn("the rest of this line is ignored");
}

void MeshText::skip_statement() {
  const std::string name(text_, field_, at_ - field_);
  if (name.find_first_of("0123456789") != std::string::npos || std::any_of(name.begin(), name.end(), is_beyond_ascii))
    fail_field("expected a keyword");
  warn("'" + name.substr(0, 30) + "' is ignored");
}

bool MeshText::next_record() {
  if (!std::exchange(started_, true) && !at_end()) return true;
  do {
    while (!at_line_end()) ++at_;
    if (at_ == text_.size()) return false;
    ++at_;
  } while (at_end());
  return true;
}

bool MeshText::take(char wanted) {
  if (text_[at_] != wanted) return false;
  ++at_;
  return true;
}

bool MeshText::take_after_spaces(char wanted) {
  skip_spaces();
  return take(wanted);
}

std::string_view MeshText::word(std::string_view stops) {
  skip_spaces();
  while (!is_field_gap(text_[at_]) && stops.find(text_[at_]) == std::string_view::npos) ++at_;
  return {&text_[field_], at_ - field_};
}

std::string MeshText::keyword() {
  std::string text(word());
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

std::string_view MeshText::rest(char stop) {
  skip_spaces();
  while (!at_line_end() && text_[at_] != stop) ++at_;
  std::string_view text(&text_[field_], at_ - field_);
  while (!text.empty() && is_field_gap(text.back())) text.remove_suffix(1);
  return text;
}

// Names the causes that are hard to see.
void MeshText::fail_field(const std::string& what) {
  seek(field_);
  const std::string_view field = word();
  if (std::any_of(field.begin(), field.end(), is_beyond_ascii))
    fail(what + ", but found a character that is not ASCII, such as a no-break space");
  if (field.find(',') != std::string_view::npos)
    fail(what + " without a comma: write a decimal point, and spaces between numbers");
  fail(what);
}

void MeshText::end_field(const char* end, bool parsed, const char* what) {
  if (!parsed || !(is_field_gap(*end) || std::string_view("/){}#\\").find(*end) != std::string_view::npos))
    fail_field(std::string("expected ") + what);
  at_ = end - text_.data();
}

std::int64_t MeshText::integer(const char* what) {
  skip_spaces();
  take('+');
  std::int64_t value = 0;
  const auto result = std::from_chars(&text_[at_], text_.data() + text_.size(), value);
  end_field(result.ptr, result.ec == std::errc{}, what);
  return value;
}

bool MeshText::at_number() {
  skip_spaces();
  double value = 0;
  const auto result = fast_float::from_chars(&text_[at_], text_.data() + text_.size(), value);
  return result.ec != std::errc::invalid_argument && is_field_gap(*result.ptr);
}

double MeshText::number() {
  skip_spaces();
  take('+');
  double value = 0;
  const auto result = fast_float::from_chars(&text_[at_], text_.data() + text_.size(), value);
  end_field(result.ptr, result.ec != std::errc::invalid_argument, "a number");
  if (text_[at_] != '#' || text_[at_ - 1] != '.') return value;
  while (!is_field_gap(text_[at_])) ++at_;  // Microsoft's C library writes 1.#INF and -1.#IND
  return std::numeric_limits<double>::quiet_NaN();
}

std::string_view MeshText::following_bytes() const {
  const std::size_t end = text_.find('\n', at_);
  return end == std::string::npos ? std::string_view{} : bytes().substr(end + 1);
}

SourceLocation MeshText::source_location(std::size_t offset) const {
  if (line_starts_.empty()) {
    line_starts_.push_back(0);
    for (std::size_t i = 0; i < text_.size(); ++i) {
      if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) line_starts_.push_back(i + 1);
    }
  }
  const auto line = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) - line_starts_.begin();
  const std::size_t start = line_starts_[line - 1];
  return {file_.file, static_cast<int>(line), static_cast<int>(offset - start + 1),
          text_.substr(start, text_.find_first_of("\r\n", start) - start), file_.chain};
}

std::string_view unquoted(std::string_view name) {
  return name.size() >= 2 && name.front() == '"' && name.back() == '"' ? name.substr(1, name.size() - 2) : name;
}

}  // namespace wfrt
