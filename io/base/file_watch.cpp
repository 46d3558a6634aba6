#include "io/base/file_watch.h"

#include <thread>
#include <utility>

namespace wfrt {

FileWatch::FileWatch(std::vector<std::filesystem::path> files, std::filesystem::file_time_type start)
    : files_(std::move(files)), times_(save_times()) {
  const auto now = std::filesystem::file_time_type::clock::now();
  for (std::size_t i = 0; i < files_.size(); ++i) {
    std::error_code ignored;
    // A folder changes with the job's own output, so for folders only what happens from now on counts.
    changed_ = changed_ || (times_[i] >= start && times_[i] <= now && !is_directory(files_[i], ignored));
  }
}

// A missing file has the smallest time.
std::vector<std::filesystem::file_time_type> FileWatch::save_times() const {
  std::vector<std::filesystem::file_time_type> times;
  times.reserve(files_.size());
  std::error_code ignored;
  for (const std::filesystem::path& file : files_) times.push_back(last_write_time(file, ignored));
  return times;
}

bool FileWatch::poll() {
  const auto earlier = std::exchange(times_, save_times());
  const bool at_rest = earlier == times_;
  changed_ = changed_ || !at_rest;
  return changed_ && at_rest;
}

void FileWatch::wait() {
  do {
    std::this_thread::sleep_for(interval);
  } while (!poll());
}

}  // namespace wfrt
