#pragma once

#include <sys/stat.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <string_view>

namespace wfrt::pov {

// A large file's bytes, which take memory only while they are in use. Another program may rewrite the file meanwhile:
// the bytes then change, or turn to zeros, but they stay readable and a zero byte still follows them.
class MappedFile {
 public:
  // `status` is the descriptor's. Throws a std::system_error.
  MappedFile(std::filesystem::path path, int descriptor, const struct stat& status);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view bytes() const { return {start_, size_}; }
  // Gives back the memory of the bytes before `end`. They can still be read.
  void release(const char* end) const;
  // A file that was replaced by renaming has not changed, for the old one stays mapped.
  bool has_changed() const;

 private:
  static void on_bus_error(int signal, siginfo_t* info, void* context);

  std::filesystem::path path_;
  struct stat status_;
  std::size_t size_;
  std::size_t mapped_size_;  // whole pages; the rest is a copy
  char* start_ = nullptr;
  std::atomic<bool> cut_short_ = false;
};

}  // namespace wfrt::pov
