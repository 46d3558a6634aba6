#include "io/mesh/mesh_text.h"

#include <fast_float/fast_float.h>

#include <charconv>
#include <utility>

#include "io/files.h"

namespace wfrt {
namespace {

// Control characters count as spaces, for the Ctrl-Z that ends some files.
bool is_field_gap(char c) { return static_cast<unsigned char>(c) <= ' '; }

}  // namespace

MeshText::MeshText(std::string text, Place file) : text_(std::move(text)), file_(std::move(file)) {
  text_.erase(0, text_.size() - decode_text(text_, file_).size());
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

std::string_view MeshText::rest(char stop) {
  skip_spaces();
  while (!at_line_end() && text_[at_] != stop) ++at_;
  std::string_view text(&text_[field_], at_ - field_);
  while (!text.empty() && is_field_gap(text.back())) text.remove_suffix(1);
  return text;
}

void MeshText::end_field(const char* end, bool parsed, const char* what) {
  if (!parsed || !(is_field_gap(*end) || std::string_view("/){}#\\").find(*end) != std::string_view::npos))
    fail(std::string("expected ") + what);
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

float MeshText::number() {
  skip_spaces();
  take('+');
  float value = 0;
  const auto result = fast_float::from_chars(&text_[at_], text_.data() + text_.size(), value);
  end_field(result.ptr, result.ec != std::errc::invalid_argument, "a number");
  return value;
}

std::string_view MeshText::following_bytes() const {
  const std::size_t end = text_.find('\n', at_);
  return end == std::string::npos ? std::string_view{} : bytes().substr(end + 1);
}

Place MeshText::place(std::size_t offset) const {
  int line = 1;
  std::size_t start = 0;
  for (std::size_t i = 0; i < offset; ++i) {
    if (text_[i] != '\n' && (text_[i] != '\r' || text_[i + 1] == '\n')) continue;
    ++line;
    start = i + 1;
  }
  return {file_.file, line, static_cast<int>(offset - start + 1),
          text_.substr(start, text_.find_first_of("\r\n", start) - start), file_.chain};
}

}  // namespace wfrt
