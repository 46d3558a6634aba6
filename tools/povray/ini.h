// The syntax of POV-Ray's INI files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/base/error.h"

namespace wfrt {

// Text that could stand as one word on a command line: a switch, Key=value or a file's name.
struct IniWord {
  std::string text;
  SourceLocation where;
};

// The words before the first section, and those of `section` unless it is empty. Throws a SceneError.
std::vector<IniWord> ini_words(std::string_view text, const std::string& file, const std::string& section);

// The length of the key if `text` starts like "Key=" or "Key =", else 0.
std::size_t key_length(std::string_view text);

}  // namespace wfrt
