// Noticing that a file was saved.
#pragma once

#include <chrono>
#include <filesystem>
#include <vector>

namespace wfrt {

// It polls, which also sees editors that save by renaming, and files on a network.
class FileWatch {
 public:
  static constexpr std::chrono::milliseconds interval{50};

  // Saves since `start` count.
  FileWatch(std::vector<std::filesystem::path> files, std::filesystem::file_time_type start);

  // Whether one of the files has changed and is at rest again. Call it after each interval.
  bool poll();
  // Returns once that is so.
  void wait();

 private:
  std::vector<std::filesystem::file_time_type> save_times() const;

  std::vector<std::filesystem::path> files_;
  std::vector<std::filesystem::file_time_type> times_;
  bool changed_ = false;
};

}  // namespace wfrt
