#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/vector.h"
#include "io/error.h"

namespace wfrt {

// A cursor over a file of records, one to a line, whose fields are separated by spaces. A backslash at the end of a
// line joins it to the next.
class MeshText {
 public:
  MeshText(std::string text, Place file);

  // Moves to the next line that has a field. False at the end.
  bool next_record();
  // Whether the record has no more fields. A '#' begins a comment.
  bool at_end();
  // Takes the character if it comes next, with no space before it.
  bool take(char wanted);
  bool take_after_spaces(char wanted);
  bool field_goes_on() const { return text_[at_] > ' '; }
  // Up to a space or one of `stops`.
  std::string_view word(std::string_view stops = {});
  // Up to `stop` or the end of the line, without spaces at either end.
  std::string_view rest(char stop = '\n');
  std::int64_t integer(const char* what);
  // May be infinite or NaN.
  float number();
  Vec3f triple() { return {number(), number(), number()}; }

  // For binary files: all of it, and what follows the present line.
  std::string_view bytes() const { return text_; }
  std::string_view following_bytes() const;
  const Place& file() const { return file_; }

  // Where the last field began.
  std::size_t offset() const { return field_; }
  Place place(std::size_t offset) const;
  [[noreturn]] void fail(const std::string& what) const { throw SceneError(place(field_), what); }

 private:
  void skip_spaces();
  bool at_line_end() const { return at_ == text_.size() || text_[at_] == '\n' || text_[at_] == '\r'; }
  void end_field(const char* end, bool parsed, const char* what);

  std::string text_;
  Place file_;
  std::size_t at_ = 0, field_ = 0;
  bool started_ = false;
};

}  // namespace wfrt
