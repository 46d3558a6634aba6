// The figures of a job, summed over its pictures and ranks.
#pragma once

#include <string>

#include "wavefront/backend.h"

namespace wfrt {

struct JobStats {
  RenderStats render;
  int pictures = 0;
  int ranks = 1;
  int width = 0, height = 0;  // of the last picture
  double read_seconds = 0, write_seconds = 0, total_seconds = 0;
  std::size_t peak_memory_bytes = 0;  // of the largest process

  void add(const RenderStats& more);
  void add(const JobStats& other_rank);
};

std::size_t peak_memory_of_process();

// The form of --stats.
std::string stats_as_json(const JobStats& stats);
JobStats stats_from_json(const std::string& text);

// One line, such as "a.png: 800x600, 1.2 M rays on cpu (bvh), 0.08 s (read 0.01, build 0.01, trace 0.05, write 0.01)".
std::string summary_line(const std::string& subject, const JobStats& stats);

}  // namespace wfrt
