#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/vector.h"
#include "io/mesh/mesh_messages.h"

namespace wfrt {

// A cursor over a file of records, one to a line, whose fields are separated by spaces. A backslash at the end of a
// line joins it to the next.
class MeshText {
 public:
  MeshText(std::string text, SourceLocation file, Diagnostics& diagnostics, bool binary = false);
  MeshText(const MeshText&) = delete;

  // Moves to the next line that has a field. False at the end.
  bool next_record();
  // Whether the record has no more fields. A '#' begins a comment.
  bool at_end();
  // Warns if it has more.
  void end_record();
  // Warns that the record, whose keyword was the last field, is ignored. Fails if that looks like broken data.
  void skip_statement();
  // Takes the character if it comes next, with no space before it.
  bool take(char wanted);
  bool take_after_spaces(char wanted);
  bool field_goes_on() const { return text_[at_] > ' '; }
  // Up to a space or one of `stops`.
  std::string_view word(std::string_view stops = {});
  // The word in lower case.
  std::string keyword();
  // Up to `stop` or the end of the line, without spaces at either end.
  std::string_view rest(char stop = '\n');
  std::int64_t integer(const char* what);
  bool at_number();
  // May be infinite or NaN.
  double number();
  Vec3d triple() { return {number(), number(), number()}; }
  Vec2d pair() { return {number(), number()}; }

  // For binary files: all of it, and what follows the present line.
  std::string_view bytes() const { return text_; }
  std::string_view following_bytes() const;

  // Where the last field began.
  std::size_t offset() const { return field_; }
  void seek(std::size_t offset) { at_ = field_ = offset; }
  // To before the first record.
  void rewind() {
    seek(0);
    started_ = false;
  }
  SourceLocation source_location(std::size_t offset) const;
  // Messages name the last field until this is called, and then only the file.
  void leave_lines() { has_lines_ = false; }
  MeshMessages& messages() { return messages_; }
  void warn(std::string_view what) { messages_.warn(what); }
  [[noreturn]] void fail(const std::string& what) const { messages_.fail(what); }

 private:
  void skip_spaces();
  bool at_line_end() const { return at_ == text_.size() || text_[at_] == '\n' || text_[at_] == '\r'; }
  void end_field(const char* end, bool parsed, const char* what);
  [[noreturn]] void fail_field(const std::string& what);

  std::string text_;
  SourceLocation file_;
  std::size_t at_ = 0, field_ = 0;
  bool started_ = false, has_lines_;
  mutable std::vector<std::size_t> line_starts_;  // found for the first message
  MeshMessages messages_;
};

// A file's name without the quotes that some exporters put about it.
std::string_view unquoted(std::string_view name);

}  // namespace wfrt
