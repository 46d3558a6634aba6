#include "tools/job/frames.h"

#include <fmt/format.h>

namespace wfrt {
namespace {

int initial_frame_of(const Animation& animation) {
  return animation.stills > 0 ? 1 : animation.initial_frame.value_or(1);
}
int final_frame_of(const Animation& animation) {
  return animation.stills > 0 ? animation.stills : animation.final_frame.value_or(initial_frame_of(animation));
}

// As in POV-Ray, +KFF1 alone makes a numbered frame, but +KFI1 +KFF1 does not.
bool is_still(const Animation& animation) {
  if (animation.stills > 0) return false;
  if (!animation.final_frame) return initial_frame_of(animation) <= 1;
  return animation.final_frame < 1 || (animation.final_frame == 1 && animation.initial_frame == 1);
}

// A cyclic animation is one with a further frame, equal to the first, that is never rendered. Scenes see it so too.
int final_frame_with_cycle(const Animation& animation) {
  return final_frame_of(animation) + (animation.cyclic && animation.stills == 0 ? 1 : 0);
}

}  // namespace

std::vector<int> frame_numbers(const Animation& animation) {
  if (is_still(animation)) return {0};
  const int initial = initial_frame_of(animation), final = final_frame_of(animation);
  const auto frame_at = [&](double frame_or_share) {
    return max(initial,
               static_cast<int>(frame_or_share < 1 ? frame_or_share * (final_frame_with_cycle(animation) - initial + 1)
                                                   : frame_or_share));
  };
  const int first = frame_at(animation.subset_start.value_or(0));
  const int last = animation.subset_end ? min(final, frame_at(*animation.subset_end)) : final;
  if (first > last) throw UsageError(fmt::format("there are no frames from {} to {}", first, last));
  std::vector<int> frames;
  for (int frame = first; frame <= last; frame += animation.step) frames.push_back(frame);
  return frames;
}

Clock clock_of(const Animation& animation, int frame) {
  if (is_still(animation) || animation.stills > 0)
    return {.on = animation.clock.has_value(), .value = animation.clock.value_or(0)};
  const int initial_frame = initial_frame_of(animation), final_frame = final_frame_with_cycle(animation);
  const int steps = final_frame - initial_frame;
  const double delta = steps > 0 ? (animation.final_clock - animation.initial_clock) / steps : 0;
  return {.on = true,
          .value = animation.initial_clock + delta * (frame - initial_frame),
          .delta = delta,
          .initial = animation.initial_clock,
          .final = animation.final_clock,
          .frame = frame,
          .initial_frame = initial_frame,
          .final_frame = final_frame};
}

const std::filesystem::path& scene_of_frame(const Job& job, int frame) {
  return job.scenes.at(job.scenes.size() > 1 ? frame - 1 : 0);
}

std::string frame_suffix(const Animation& animation, int frame) {
  return is_still(animation) ? ""
                             : fmt::format("{:0{}}", frame, std::to_string(final_frame_with_cycle(animation)).size());
}

}  // namespace wfrt
