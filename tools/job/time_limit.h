// --time-limit, and the clock that the command times its phases by.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace wfrt {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Readers and sinks look at the deadline themselves, and so can say where they were. What cannot look, such as a read
// from a silent pipe or one very slow tile, is stopped a little later by ending the process with status 1.
class TimeLimit {
 public:
  // `spent` seconds of the limit are used already. Without a limit this does nothing.
  explicit TimeLimit(std::optional<double> limit, double spent = 0);
  ~TimeLimit();

  std::optional<std::chrono::steady_clock::time_point> deadline() const { return deadline_; }
  // Throws once the deadline has passed.
  void check() const;

 private:
  void stand_guard();

  double limit_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool over_ = false;
  std::thread guard_;
};

}  // namespace wfrt
