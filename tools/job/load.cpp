#include "tools/job/load.h"

#include <fmt/format.h>

#include "io/base/files.h"
#include "tools/job/frames.h"
#include "tools/job/output_names.h"
#include "tools/job/time_limit.h"

namespace wfrt {
namespace {

// The first pixel and the count of those that a start and an end leave of a row or column.
std::pair<int, int> cropped(double start, double end, int size, const char* what) {
  const double first = std::floor(start < 1 ? start * size : start - 1);
  const double past = min<double>(std::floor(end <= 1 ? end * size : end), size);
  if (first >= past) throw UsageError(fmt::format("there are no {} from {} to {} of {}", what, start, end, size));
  return {static_cast<int>(first), static_cast<int>(past - first)};
}

}  // namespace

ReadContext read_context(const Job& job, Messages& messages) {
  ReadContext context{job.read};
  context.options.clock = clock_of(job.animation, frame_numbers(job.animation).front());
  // Each picture that a Lua scene asks for is a frame of its movie.
  context.options.one_picture =
      writes_movie(job) ? job.animation.turntable : job.output.name.has_filename() || job.read.width || job.read.height;
  context.options.quick_colours = job.render.quality <= 5;
  context.before_writing = [&job](const std::filesystem::path& path, bool, const SourceLocation& where) {
    if (is_among(path, job.scenes) || is_among(path, job.ini_files) || is_among(path, job.read.include_headers))
      throw SceneError(where, fmt::format("'{}' is refused: the job is read from it", path.string()));
  };
  context.diagnostics.print = [&messages](const std::string& text) { messages.print(Stream::debug, text); };
  context.diagnostics.print_warning = [&messages](const std::string& text) { messages.print(Stream::warning, text); };
  context.diagnostics.lenient = job.lenient;
  return context;
}

std::vector<RenderRequest> load_requests(const Job& job, const std::filesystem::path& scene, ReadContext& context,
                                         JobFiles& files) {
  for (const UnsupportedFeature& option : job.missing) context.diagnostics.report(option);
  const TimeLimit limit(job.time_limit);
  context.options.deadline = limit.deadline();
  std::vector<RenderRequest> requests;
  try {
    requests = load_scene(scene, context);
  } catch (...) {
    files.note(context);
    throw;
  }
  files.note(context);
  files.check_reserved();
  for (const RenderRequest& request : requests) check_changes(job.changes, request.scene, context.diagnostics);
  return requests;
}

RenderRequest load_request(const Job& job, const std::filesystem::path& scene, Messages& messages, JobFiles& files) {
  ReadContext context = read_context(job, messages);
  context.options.one_picture = true;
  return last_request(load_requests(job, scene, context, files), scene);
}

RenderOptions render_options(const Job& job, const RenderRequest& request) {
  RenderOptions options = job.render;
  const PictureSize size = picture_size(job.read, request);
  options.width = size.width;
  options.height = size.height;

  const auto [x, width] = cropped(job.crop.first_column, job.crop.last_column, options.width, "columns");
  const auto [y, height] = cropped(job.crop.first_row, job.crop.last_row, options.height, "rows");
  if (width < options.width || height < options.height) options.region = Rect{x, y, width, height};

  if (job.anti_alias) {
    options.anti_aliasing = job.anti_aliasing;
    if (!job.jitter) options.anti_aliasing->jitter = 0;
  }
  return options;
}

}  // namespace wfrt
