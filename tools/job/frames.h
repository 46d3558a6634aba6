// The frames of an animation. A still picture is one frame without a number.
#pragma once

#include <string>
#include <vector>

#include "tools/job/job.h"

namespace wfrt {

// In order. Throws a UsageError if the options leave none.
std::vector<int> frame_numbers(const Animation& animation);
Clock clock_of(const Animation& animation, int frame);
const std::filesystem::path& scene_of_frame(const Job& job, int frame);
// The digits that the frame adds to the output's name.
std::string frame_suffix(const Animation& animation, int frame);

}  // namespace wfrt
