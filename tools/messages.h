// Where the command's words go: standard error, and POV-Ray's message files.
#pragma once

#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

namespace wfrt {

// POV-Ray's text streams. `all` stands for the others together.
enum class Stream { debug, fatal, render, statistic, warning, all };
inline constexpr std::size_t stream_count = 6;

struct StreamChoice {
  bool console = true;
  std::filesystem::path file;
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
  // Creates the message files, even those that will stay empty. One without a folder goes into `folder`.
  void open(const MessageOptions& options, const std::filesystem::path& folder);
  bool is_open() const { return open_; }

  // `text` has its own newlines.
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
  std::array<std::shared_ptr<std::FILE>, stream_count> files_;
  bool open_ = false;
  bool status_shown_ = false;
};

}  // namespace wfrt
