#include "tools/job/messages.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "io/image/output_file.h"

namespace wfrt {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

void Messages::set_options(const MessageOptions& options) {
  const std::lock_guard lock(mutex_);
  options_ = options;
}

void Messages::open_logs(const std::array<std::filesystem::path, stream_count>& paths, bool append) {
  const std::lock_guard lock(mutex_);
  const auto mode = append ? OutputFile::Mode::extend : OutputFile::Mode::replace;
  for (std::size_t i = 0; i < stream_count; ++i) {
    if (paths[i].empty()) continue;
    const auto first = static_cast<std::size_t>(std::find(paths.begin(), paths.end(), paths[i]) - paths.begin());
    logs_[i] = first < i ? logs_[first] : std::make_shared<OutputFile>(paths[i], mode);
  }
}

void Messages::commit_logs() {
  const std::lock_guard lock(mutex_);
  for (const auto& log : logs_)
    if (log) log->commit();
}

void Messages::print(Stream stream, const std::string& text) {
  const std::string shown = visible_text(text);
  const std::lock_guard lock(mutex_);
  if (stream == Stream::warning && !options_.warnings) return;
  const bool chatter = stream == Stream::render || stream == Stream::statistic;
  if (options_.of(stream).console && !(chatter && options_.quiet))
    write_to_console(std::exchange(status_shown_, false) ? erase_line + shown : shown);
  OutputFile* const own = logs_[static_cast<std::size_t>(stream)].get();
  OutputFile* const all = logs_[static_cast<std::size_t>(Stream::all)].get();
  if (own != nullptr) own->append(shown.data(), shown.size());
  if (all != nullptr && all != own) all->append(shown.data(), shown.size());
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
