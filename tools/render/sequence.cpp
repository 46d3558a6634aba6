#include "tools/render/sequence.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "io/base/file_access.h"
#include "tools/job/output_names.h"

namespace wfrt {
namespace {

// A shell puts md10 before md2.
void warn_of_unpadded_numbers(const std::vector<std::filesystem::path>& scenes, Messages& messages) {
  const auto jumps_back = [](const std::filesystem::path& one, const std::filesystem::path& next) {
    return one.native() < next.native() && one.native().size() > next.native().size() &&
           strverscmp(one.c_str(), next.c_str()) > 0;
  };
  const auto at = std::adjacent_find(scenes.begin(), scenes.end(), jumps_back);
  if (at != scenes.end())
    messages.warn(fmt::format("'{}' comes before '{}'; ls -v lists files in the order of their numbers", at->string(),
                              std::next(at)->string()));
}

void check_own_names(const Job& job) {
  std::map<std::filesystem::path, int> frames;
  for (int frame = 1; frame <= job.animation.stills; ++frame) {
    const std::filesystem::path picture = frame_file(job, frame).path;
    const int first = frames.try_emplace(resolved_path(picture), frame).first->second;
    if (first != frame)
      throw UsageError(fmt::format("'{}' and '{}' would both give '{}'; name the output with -o",
                                   job.scenes[first - 1].string(), job.scenes[frame - 1].string(), picture.string()));
  }
}

void count_scenes_as_frames(Job& job, Messages& messages) {
  if (job.animation.turntable) throw UsageError("--turntable takes one scene");
  for (const std::filesystem::path& scene : job.scenes) {
    if (scene == "-") throw UsageError("standard input cannot be one of several scenes");
    std::error_code ignored;
    if (!exists(scene, ignored)) throw SceneError({}, "cannot find the scene '" + scene.string() + "'");
  }
  job.animation.stills = static_cast<int>(job.scenes.size());
  if (!scenes_name_their_pictures(job))
    warn_of_unpadded_numbers(job.scenes, messages);
  else if (job.output.enabled)
    check_own_names(job);
}

}  // namespace

void settle_sequence(Job& job, Messages& messages) {
  Animation& animation = job.animation;
  if (job.scenes.size() > 1) count_scenes_as_frames(job, messages);
  if (animation.stills > 0 && (animation.final_frame > 1 || animation.initial_frame > 1))
    throw UsageError(std::string(animation.turntable ? "--turntable goes" : "several scenes go") +
                     " with neither --frames, +KFI nor +KFF");
  if (job.output.fps && !writes_movie(job)) messages.warn("--fps does nothing unless -o names a movie");
  if (writes_movie(job) && std::exchange(animation.resume, false))
    messages.warn("+C cannot resume a movie, so all frames are rendered");
}

}  // namespace wfrt
