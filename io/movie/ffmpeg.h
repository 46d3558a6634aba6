// The ffmpeg program, started with no shell. Failures are std::runtime_errors.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "io/base/descriptor.h"

namespace wfrt {

// The first on the PATH, or an empty path.
std::filesystem::path find_ffmpeg();

class FfmpegProcess {
 public:
  // `output` becomes its standard output. What it prints on standard error is kept for the message of a failure.
  FfmpegProcess(const std::filesystem::path& program, std::vector<std::string> arguments, int output);
  FfmpegProcess(const FfmpegProcess&) = delete;
  FfmpegProcess& operator=(const FfmpegProcess&) = delete;
  // Kills it if it still runs.
  ~FfmpegProcess();

  // To its standard input.
  void send(std::span<const std::uint8_t> bytes);
  // Ends its input, and waits for it to succeed.
  void finish();

 private:
  [[noreturn]] void fail(const std::string& how) const;

  Descriptor input_, messages_;
  pid_t id_ = 0;  // 0 once it has ended
};

}  // namespace wfrt
