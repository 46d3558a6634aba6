#include "tools/messages.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "io/error.h"
#include "io/image/picture_writer.h"

namespace wfrt {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

// Always in append mode, so that streams and ranks that share a file do not write over each other.
std::shared_ptr<std::FILE> open_message_file(const std::filesystem::path& path, bool keep) {
  std::FILE* file = std::fopen(path.c_str(), "a");
  if (file == nullptr) throw OutputError(fmt::format("cannot write '{}': {}", path.string(), std::strerror(errno)));
  std::shared_ptr<std::FILE> owner(file, &std::fclose);
  if (!keep && is_regular_file(path)) resize_file(path, 0);
  return owner;
}

}  // namespace

void Messages::open(const MessageOptions& options, const std::filesystem::path& folder) {
  const std::lock_guard lock(mutex_);
  open_ = true;
  options_ = options;
  files_ = {};
  for (std::size_t i = 0; i < stream_count; ++i) {
    const std::filesystem::path& name = options.streams[i].file;
    if (!name.empty()) files_[i] = open_message_file(name.has_parent_path() ? name : folder / name, options.append);
  }
}

void Messages::print(Stream stream, const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (stream == Stream::warning && !options_.warnings) return;
  for (const Stream copy : {stream, Stream::all}) {
    if (std::FILE* file = files_[static_cast<std::size_t>(copy)].get()) {
      std::fwrite(text.data(), 1, text.size(), file);
      std::fflush(file);
    }
  }
  const bool chatter = stream == Stream::render || stream == Stream::statistic;
  if (!options_.of(stream).console || (chatter && options_.quiet)) return;
  write_to_console(std::exchange(status_shown_, false) ? erase_line + text : text);
}

void Messages::error(const std::string& what) { print(Stream::fatal, format_message({}, "error", what) + "\n"); }
void Messages::warn(const std::string& what) { print(Stream::warning, format_message({}, "warning", what) + "\n"); }

bool Messages::on_terminal() const { return isatty(STDERR_FILENO) != 0; }

void Messages::show_status(const std::string& line) {
  const std::lock_guard lock(mutex_);
  if (on_terminal()) {
    if (std::exchange(status_shown_, !line.empty()) || status_shown_) write_to_console(erase_line + line);
  } else if (!line.empty()) {
    write_to_console(line + "\n");
  }
}

void Messages::write_to_console(std::string text) const {
  // Vapory, for one, decodes what POV-Ray says as ASCII.
  if (options_.povray_style && !on_terminal())
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c > 127; }, '?');
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace wfrt
