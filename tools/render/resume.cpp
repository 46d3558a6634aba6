#include "tools/render/resume.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/files.h"
#include "io/pov/language/file_search.h"
#include "tools/job/frames.h"
#include "tools/job/load.h"
#include "tools/job/output_names.h"

namespace wfrt {
namespace {

// The standard includes open only scratch files.
bool mentions_fopen(const std::filesystem::path& file) {
  return !picture_format_of(file) && !file.parent_path().string().ends_with(pov::standard_include_folder) &&
         read_whole_file(file, {}).find("fopen") != std::string::npos;
}

// Reads the frame without letting it write. Its text counts too, for other frames may take other branches.
bool may_pass_state(const Job& job, int frame) {
  Messages unused;
  JobFiles files(job, unused);
  ReadContext context = read_context(job, unused);
  context.options.clock = clock_of(job.animation, frame);
  context.diagnostics = {.lenient = job.lenient};
  context.before_writing = [](const std::filesystem::path&, bool, const SourceLocation& where) {
    throw SceneError(where, "the frame writes a file");
  };
  try {
    load_requests(job, scene_of_frame(job, frame), context, files);
    return std::any_of(context.files.begin(), context.files.end(), mentions_fopen);
  } catch (const SceneError&) {
    return true;  // it writes, or it may lack a file that an earlier frame writes
  }
}

}  // namespace

FramePlan plan_frames(const Job& job, Messages& messages) {
  const std::vector<int> all = frame_numbers(job.animation);
  if (all.size() > 1 && !job.animation.turntable && job.scenes.front() == "-")
    throw UsageError("an animation reads its scene many times, so that cannot come from standard input");
  if (!job.animation.resume || !job.output.enabled || job.output.name == "-") return {.frames = all};

  // A picture gets its name only once it is whole.
  std::vector<int> left;
  std::set<int> finished;
  for (const int frame : all) {
    std::error_code ignored;
    if (exists(frame_file(job, frame).path, ignored))
      finished.insert(frame);
    else
      left.push_back(frame);
  }
  if (finished.empty()) return {.frames = all};
  messages.print(Stream::render,
                 fmt::format("+C skips {} finished picture{}\n", finished.size(), finished.size() > 1 ? "s" : ""));
  if (job.animation.turntable) return {.frames = left};  // it is read once, so no state passes
  if (left.empty() || !may_pass_state(job, left.front())) return {.frames = left, .resumes = true};
  messages.print(Stream::render, "+C reads their frames again, since the scene may pass state in files\n");
  return {.frames = all, .replayed = finished, .resumes = true};
}

void refuse_stale_state(const FramePlan& plan, const JobFiles& files, ReadContext& context) {
  if (!plan.resumes) return;
  context.before_writing = [&plan, &files, &context, other_checks = context.before_writing](
                               const std::filesystem::path& path, bool append, const SourceLocation& where) {
    other_checks(path, append, where);
    const auto refuse = [&](const char* reason) {
      throw SceneError(
          where, fmt::format("+C cannot resume this animation: {} '{}'; render it without +C", reason, path.string()));
    };
    if (plan.replayed.empty()) refuse("the frames that were skipped may also write");
    std::error_code ignored;
    if (!exists(path, ignored) || files.was_written(path)) return;
    if (append || files.was_seen(path) || is_among(path, context.files) ||
        is_among(path, {context.tested.begin(), context.tested.end()}))
      refuse("from its first frame on, it builds on what an earlier run has left in");
  };
}

}  // namespace wfrt
