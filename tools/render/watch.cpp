#include "tools/render/watch.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace wfrt {
namespace {

using FileTime = std::filesystem::file_time_type;

// A missing file has the smallest time.
std::vector<FileTime> save_times(const std::vector<std::filesystem::path>& files) {
  std::vector<FileTime> times;
  times.reserve(files.size());
  std::error_code ignored;
  for (const std::filesystem::path& file : files) times.push_back(last_write_time(file, ignored));
  return times;
}

}  // namespace

void wait_for_change(const std::vector<std::filesystem::path>& files, FileTime start) {
  std::vector<FileTime> times = save_times(files);
  const FileTime now = FileTime::clock::now();
  bool changed = false;
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::error_code ignored;
    // A folder changes with the job's own output, so for folders only what happens from now on counts.
    changed = changed || (times[i] >= start && times[i] <= now && !is_directory(files[i], ignored));
  }
  for (bool at_rest = false; !(changed && at_rest);) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    std::vector<FileTime> later = save_times(files);
    at_rest = later == times;
    changed = changed || !at_rest;
    times = std::move(later);
  }
}

}  // namespace wfrt
