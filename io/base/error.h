#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace wfrt {

// A line and column of a file, for messages. A line or column of 0 is unknown.
struct SourceLocation {
  std::string file;
  int line = 0;
  int column = 0;
  std::string source_line;
  std::vector<std::string> chain;  // the includes and macro calls that led here, innermost first, each a whole line
};

// The text with \xNN for each control character but tabs and line ends, and for each byte that is not UTF-8, so that it
// cannot steer a terminal.
std::string visible_text(std::string_view text);

// "file:line:column: severity: what", then the source line with a mark, then the chain.
std::string format_message(const SourceLocation& where, const std::string& severity, const std::string& what);

// A bad scene or file.
class SceneError : public std::runtime_error {
 public:
  SceneError(const SourceLocation& where, const std::string& what)
      : std::runtime_error(format_message(where, "error", what)) {}
};

// A feature that wfrt lacks. Models carry it along, since it is an error only once it reaches the rendered scene.
struct UnsupportedFeature {
  SourceLocation where;
  std::string name;
};
using UnsupportedFeaturePtr = std::shared_ptr<const UnsupportedFeature>;

struct Diagnostics {
  std::function<void(const std::string&)> print = [](const std::string&) {};  // warnings and #debug, newlines included
  std::function<void(const std::string&)> print_warning;                      // if set, warnings go here instead
  bool lenient = false;
  std::vector<UnsupportedFeature> missing;  // each name once; filled when lenient

  void warn(const SourceLocation& where, const std::string& what) const;
  // Throws "... is not supported", or warns once for each name when lenient.
  void report(const UnsupportedFeature& feature);
};

}  // namespace wfrt
