// How far a job is: a bar on a terminal, or the lines that POV-Ray's callers look for.
#pragma once

#include <cstddef>
#include <mutex>
#include <string>

#include "tools/job/messages.h"
#include "tools/job/time_limit.h"

namespace wfrt {

// "0.25 s", "12 s", "3 min 05 s", "2 h 10 min"
std::string readable_time(double seconds);

// `share` of the work has taken `seconds`.
std::string progress_bar(double share, double seconds);

class Progress {
 public:
  Progress(Messages& messages, const MessageOptions& options, std::size_t frames);
  ~Progress() { messages_.show_status(""); }

  void start_reading();
  // The picture is one of `requests` in its frame.
  void start_picture(long pixels, std::size_t requests);
  // These two may be called from several threads.
  void show_prepass(const char* name, double share);
  void add(long pixels);

 private:
  void announce(const char* phase);

  Messages& messages_;
  bool bar_, povray_lines_, verbose_;
  std::size_t frames_;
  Stopwatch since_start_;  // of the first picture's tracing
  std::mutex mutex_;
  double share_before_ = 0, share_of_picture_ = 0;
  long pixels_ = 0, done_ = 0;
  double next_report_ = 0;
};

}  // namespace wfrt
