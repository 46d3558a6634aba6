#include "tools/frames.h"

#include <fmt/core.h>

namespace wfrt {
namespace {

bool is_still(const Animation& animation) { return animation.final_frame < 1; }

}  // namespace

std::vector<int> frame_numbers(const Animation& animation) {
  if (is_still(animation)) return {0};
  const auto frame_at = [&](double place) {
    return static_cast<int>(place < 1 ? place * animation.final_frame : place);
  };
  const int first = max(animation.initial_frame, frame_at(animation.subset_start.value_or(0)));
  const int last = min(animation.final_frame, frame_at(animation.subset_end.value_or(animation.final_frame)));
  if (first > last) throw UsageError(fmt::format("there are no frames from {} to {}", first, last));
  std::vector<int> frames;
  for (int frame = first; frame <= last; frame += animation.step) frames.push_back(frame);
  return frames;
}

Clock clock_of(const Animation& animation, int frame) {
  if (is_still(animation)) return {.on = animation.clock.has_value(), .value = animation.clock.value_or(0)};
  // A cyclic animation is one with a further frame, equal to the first, that is never rendered. Scenes see it so too.
  const int final_frame = animation.final_frame + (animation.cyclic ? 1 : 0);
  const int steps = final_frame - animation.initial_frame;
  const double delta = steps > 0 ? (animation.final_clock - animation.initial_clock) / steps : 0;
  return {.on = true,
          .value = animation.initial_clock + delta * (frame - animation.initial_frame),
          .delta = delta,
          .initial = animation.initial_clock,
          .final = animation.final_clock,
          .frame = frame,
          .initial_frame = animation.initial_frame,
          .final_frame = final_frame};
}

std::string frame_suffix(const Animation& animation, int frame) {
  return is_still(animation) ? "" : fmt::format("{:0{}}", frame, std::to_string(animation.final_frame).size());
}

}  // namespace wfrt
