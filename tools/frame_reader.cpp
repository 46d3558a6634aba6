#include "tools/frame_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/frames.h"
#include "tools/load.h"
#include "tools/output_names.h"
#include "tools/time_limit.h"
#include "tools/values.h"

namespace wfrt {
namespace {

void add_new_paths(std::vector<std::filesystem::path>& known, const std::vector<std::filesystem::path>& more) {
  known.insert(known.end(), more.begin(), more.end());
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());
}

// model.obj and its texture model.png often lie side by side.
void protect_inputs(const Job& job, int number, const Frame& frame, const ReadContext& context) {
  if (!job.output.enabled || job.output.name.has_filename()) return;
  for (const Shot& shot : frame.shots) {
    const std::filesystem::path output = output_file(job, frame_suffix(job.animation, number), shot.output).path;
    std::error_code ignored;
    if (!exists(output, ignored)) continue;
    for (const std::filesystem::path& input : context.files)
      if (equivalent(input, output, ignored))
        throw OutputError(
            fmt::format("the picture would replace '{}', which the scene reads; name it with -o", input.string()));
  }
}

}  // namespace

FrameReader::~FrameReader() { release(); }

void FrameReader::release() { std::exchange(picture_written_, {}).set_value(); }

void FrameReader::read_ahead(int number) {
  ahead_ = std::async(std::launch::async, [this, number, written = picture_written_.get_future().share()] {
    return read(number, written);
  });
}

Frame FrameReader::get(int number) {
  release();
  return ahead_.valid() ? ahead_.get() : read(number, {});
}

bool FrameReader::is_picture_of_other_frame(const std::filesystem::path& name, int number) const {
  // Scenes may leave out the extension, and may have the wrong letter case.
  const std::string own = frame_suffix(job_.animation, number);
  const std::string plain = lower_cased(output_file(job_).path.stem().string());
  const std::string stem = lower_cased(picture_format_of(name) ? name.stem().string() : name.filename().string());
  return !own.empty() && stem.starts_with(plain) && stem.size() == plain.size() + own.size() &&
         stem.find_first_not_of("0123456789", plain.size()) == std::string::npos;
}

Frame FrameReader::read(int number, const std::shared_future<void>& earlier_picture) {
  Frame frame{number};
  const Stopwatch watch;
  ReadContext context = read_context(job_, messages_);
  context.options.clock = clock_of(job_.animation, number);
  context.diagnostics.missing = missing_;
  context.before_seeking = [&](const std::filesystem::path& name) {
    if (!is_picture_of_other_frame(name, number)) return;
    frame.keeps_state = true;
    if (earlier_picture.valid()) earlier_picture.wait();
  };
  const auto note_files = [&] {
    add_new_paths(touched_.read, context.files);
    add_new_paths(touched_.written, context.written);
  };
  try {
    frame.shots = load_shots(job_, job_.scenes.front(), context);
  } catch (...) {
    note_files();
    throw;
  }
  note_files();
  protect_inputs(job_, number, frame, context);
  missing_ = context.diagnostics.missing;
  frame.keeps_state = frame.keeps_state || !context.written.empty();
  frame.read_seconds = watch.seconds();
  return frame;
}

}  // namespace wfrt
