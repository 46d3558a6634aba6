#include "tools/povray/ini.h"

#include <algorithm>
#include <cctype>

#include "io/base/files.h"
#include "tools/job/values.h"
#include "tools/povray/switches.h"

namespace wfrt {
namespace {

constexpr std::string_view ini_blanks = " \t\x1a";  // with the Ctrl-Z that ends a DOS file
constexpr std::size_t max_ini_line = 65536;

class IniLine {
 public:
  explicit IniLine(SourceLocation where) : where_(std::move(where)), text_(where_.source_line) {}

  // Stops at a comment.
  bool has_word() {
    at_ = after_blanks(at_);
    return at_ < text_.size() && text_[at_] != ';' && text_[at_] != '#';
  }

  IniWord next_word() {
    const std::size_t start = at_;
    where_.column = static_cast<int>(start) + 1;
    if (key_length(text_.substr(start)) > 0) {
      at_ = text_.find('=', start) + 1;
      skip_value();
    } else {
      skip_run();
    }
    return {std::string(text_.substr(start, at_ - start)), where_};
  }

 private:
  std::size_t after_blanks(std::size_t at) const {
    return std::min(text_.find_first_not_of(ini_blanks, at), text_.size());
  }
  bool at_quote() const { return at_ < text_.size() && (text_[at_] == '"' || text_[at_] == '\''); }

  void skip_quoted() {
    at_ = text_.find(text_[at_], at_ + 1);
    if (at_ == std::string_view::npos) throw SceneError(where_, "the closing quote is missing");
    ++at_;
  }

  // Up to a blank or a comment. An apostrophe opens a quote only if another follows it.
  void skip_run() {
    while (at_ < text_.size() && text_[at_] != ';' && ini_blanks.find(text_[at_]) == std::string_view::npos) {
      if (text_[at_] == '"' || (at_quote() && text_.find('\'', at_ + 1) != std::string_view::npos))
        skip_quoted();
      else
        ++at_;
    }
  }

  // A value without quotes may hold blanks: it ends before the next key or switch.
  void skip_value() {
    at_ = after_blanks(at_);
    if (at_quote()) return skip_quoted();
    for (skip_run(); continues_value(text_.substr(after_blanks(at_))); skip_run()) at_ = after_blanks(at_);
  }

  static bool continues_value(std::string_view rest) {
    if (rest.empty() || rest[0] == ';' || key_length(rest) > 0) return false;
    return !((rest[0] == '+' || rest[0] == '-') && rest.size() > 1 &&
             std::isalpha(static_cast<unsigned char>(rest[1])));
  }

  SourceLocation where_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

std::size_t key_length(std::string_view text) {
  const auto in_key = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; };
  const auto length = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), in_key) - text.begin());
  const std::size_t next = text.find_first_not_of(ini_blanks, length);
  return next != std::string_view::npos && text[next] == '=' ? length : 0;
}

std::vector<IniWord> ini_words(std::string_view text, const std::string& file, const std::string& section) {
  text = decode_text(text, {file, 1});
  std::vector<IniWord> words;
  bool wanted = true;
  bool section_found = section.empty();
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    if (line.size() > max_ini_line || line.find('\0') != std::string_view::npos)
      throw SceneError({file, number}, "this is not a line of text; is the file an INI file?");

    SourceLocation where{file, number, 0, std::string(line)};
    const std::size_t start = line.find_first_not_of(ini_blanks);
    if (start != std::string_view::npos && line[start] == '[') {
      const std::size_t end = line.find(']');
      if (end == std::string_view::npos) throw SceneError(where, "expected ']' after the section's name");
      wanted =
          !section.empty() && lower_cased(unquoted(line.substr(start + 1, end - start - 1))) == lower_cased(section);
      section_found = section_found || wanted;
    } else if (wanted) {
      for (IniLine rest(std::move(where)); rest.has_word();) words.push_back(rest.next_word());
    }
  }
  if (!section_found) throw SceneError({file}, "there is no section [" + section + "]");
  return words;
}

}  // namespace wfrt
