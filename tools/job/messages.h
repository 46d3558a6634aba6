// Where the command's words go: standard error, and POV-Ray's message files.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

#include "io/base/error.h"

namespace wfrt {

class OutputFile;

// POV-Ray's text streams. `all` stands for the others together.
enum class Stream { debug, fatal, render, statistic, warning, all };
inline constexpr std::size_t stream_count = 6;

// A report or a log.
struct NamedFile {
  std::filesystem::path path;
  bool typed = true;  // false for a default name or an INI file's, which must lie where a scene may write
  SourceLocation where;
};

struct StreamChoice {
  bool console = true;
  NamedFile file;
};

struct MessageOptions {
  bool quiet = false;         // no progress and no summary
  bool progress = true;       // POV-Ray's Verbose
  bool warnings = true;       // POV-Ray's Warning_Level above 0
  bool povray_style = false;  // the caller speaks POV-Ray's options, so it may look for POV-Ray's progress lines
  bool append = false;
  std::array<StreamChoice, stream_count> streams;

  StreamChoice& of(Stream stream) { return streams.at(static_cast<std::size_t>(stream)); }
};

// Safe to use from several threads.
class Messages {
 public:
  void set_options(const MessageOptions& options);
  // A file for each stream, or an empty path. Their text gathers, and no file changes until commit_logs().
  void open_logs(const std::array<std::filesystem::path, stream_count>& paths, bool append);
  // Also creates those that are empty. Throws an OutputError.
  void commit_logs();

  // `text` has its own newlines. Its control characters are made visible.
  void print(Stream stream, const std::string& text);
  void error(const std::string& what);
  void warn(const std::string& what);

  bool on_terminal() const;
  // On a terminal the line stays below all other text until the next replaces it; an empty one clears it.
  void show_status(const std::string& line);

 private:
  void write_to_console(std::string text) const;

  std::mutex mutex_;
  MessageOptions options_;
  std::array<std::shared_ptr<OutputFile>, stream_count> logs_;  // streams may share one
  bool status_shown_ = false;
};

}  // namespace wfrt
