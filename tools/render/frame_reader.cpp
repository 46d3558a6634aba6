#include "tools/render/frame_reader.h"

#include "io/flatten/scene_space.h"
#include "tools/job/frames.h"
#include "tools/job/load.h"
#include "tools/job/output_names.h"
#include "tools/job/time_limit.h"
#include "tools/job/values.h"

namespace wfrt {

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
  const std::string stem = lower_cased(picture_format_of(name) ? name.stem().string() : name.filename().string());
  if (writes_movie(job_) || job_.animation.turntable) return false;
  if (scenes_name_their_pictures(job_))
    return number > 1 && stem == lower_cased(frame_file(job_, number - 1).path.stem().string());
  const std::string own = frame_suffix(job_.animation, number);
  const std::string plain = lower_cased(output_file(job_).path.stem().string());
  return !own.empty() && stem.starts_with(plain) && stem.size() == plain.size() + own.size() &&
         stem.find_first_not_of("0123456789", plain.size()) == std::string::npos;
}

// Framed each on its own, the models of an animation would jump about.
std::optional<Camera> FrameReader::camera_of_first_model(const Frame& frame) {
  const auto is_model = [](const std::vector<RenderRequest>& requests) {
    return requests.size() == 1 && requests[0].scene.settings.staging.framed;
  };
  if (job_.scenes.size() < 2 || scenes_name_their_pictures(job_) || !is_model(frame.requests)) return std::nullopt;
  if (shared_camera_) return shared_camera_;
  const auto keep_camera = [this](const RenderRequest& first) {
    const Settings settings = *Director(first.scene).direct(job_.changes, render_options(job_, first)).settings;
    shared_camera_ = to_file_space(settings.camera, settings);
  };
  if (frame.number == 1) {
    keep_camera(frame.requests[0]);
  } else if (is_model_name(job_.scenes.front())) {
    ReadContext context = read_context(job_, messages_);
    context.diagnostics = {.lenient = job_.lenient};  // whoever renders it says it all
    keep_camera(load_requests(job_, job_.scenes.front(), context, files_).at(0));
  }
  return shared_camera_;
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
  refuse_stale_state(plan_, files_, context);
  if (plan_.replayed.contains(number)) {
    context.diagnostics = {.lenient = job_.lenient};  // the interrupted run has said it all
    load_requests(job_, scene_of_frame(job_, number), context, files_);
    return frame;
  }
  frame.requests = load_requests(job_, scene_of_frame(job_, number), context, files_);
  // A job that is refused writes no log, so all that can refuse it comes first.
  for (const RenderRequest& request : frame.requests) {
    render_options(job_, request);
    if (!job_.output.enabled) continue;
    // A turntable's one read stands for all its frames.
    for (const int shown : job_.animation.turntable ? plan_.frames : std::vector{number})
      files_.check_picture(frame_file(job_, shown, request.output).path);
  }
  frame.camera = camera_of_first_model(frame);
  files_.save_logs();
  missing_ = context.diagnostics.missing;
  frame.keeps_state = frame.keeps_state || !context.written.empty();
  frame.read_seconds = watch.seconds();
  return frame;
}

}  // namespace wfrt
