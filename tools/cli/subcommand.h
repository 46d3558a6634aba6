// Subcommands and their options are plain data, so that only arguments.cpp needs the parsing library.
#pragma once

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "tools/job/job_files.h"

namespace wfrt {

struct Option {
  std::string names;  // "--width", or "-o,--output"
  std::string value;  // what the help calls its value; empty for a flag
  std::string help;
  std::function<void(Job&, const std::string&)> apply;  // may throw a UsageError
  std::string group = "Options";
};

inline constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

struct Subcommand {
  std::string name;
  std::string summary;
  std::size_t min_scenes = 1, max_scenes = 1;
  std::vector<Option> options;                         // of two with the same names, the first counts
  std::function<int(Job&, Messages&, JobFiles&)> run;  // gives the exit status
  bool writes_logs = true;
};

std::vector<Option> look_options();
std::vector<Option> camera_options();
// Those two, and how a scene is read: --dialect, --declare ...
std::vector<Option> scene_options();
// How it is traced: --width, --backend, --accel, --samples ...
std::vector<Option> tracing_options();
std::vector<Option> joined(std::initializer_list<std::vector<Option>> lists);

// -o, for one picture.
Option output_option(const std::string& help);
// Where the result goes, and how long the command goes on: -o, --frames, --watch ...
std::vector<Option> render_command_options();

}  // namespace wfrt
