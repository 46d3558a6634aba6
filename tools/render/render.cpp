#include "tools/render/render.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/movie/movie_writer.h"
#include "tools/cluster/shared_rows.h"
#include "tools/job/frames.h"
#include "tools/job/load.h"
#include "tools/job/output_names.h"
#include "tools/job/progress.h"
#include "tools/povray/keys.h"
#include "tools/render/frame_reader.h"

namespace wfrt {
namespace {

// Passes pixels on to the file, if there is one, and to the progress report.
class ReportingSink : public PixelSink {
 public:
  ReportingSink(PixelSink* file, Progress& progress, const TimeLimit& limit)
      : file_(file), progress_(progress), limit_(limit) {}

  void put(const Rect& rect, const Pixel* pixels) override {
    limit_.check();
    if (file_ != nullptr) file_->put(rect, pixels);
    progress_.add(rect.area());
  }
  void report_prepass(const char* name, double share) override {
    limit_.check();
    progress_.show_prepass(name, share);
  }

 private:
  PixelSink* file_;
  Progress& progress_;
  const TimeLimit& limit_;
};

PictureSpec picture_spec(const Job& job, const PictureName& file, const RenderOptions& options, const Scene& scene) {
  PictureSpec spec = job.output.picture;
  spec.path = file.path;
  spec.format = file.format;
  spec.width = options.width;
  spec.height = options.height;
  spec.alpha = options.alpha;
  spec.curve = scene.settings.output;
  return spec;
}

// Ranks on one machine share its cores, unless the launcher has already given each its own.
int threads_of_rank(const Job& job, const Cluster* cluster) {
  if (job.render.threads > 0 || cluster == nullptr) return job.render.threads;
  const int machine = static_cast<int>(std::thread::hardware_concurrency());
  return clamp(machine / cluster->local_size, 1, usable_cores());
}

Engine start_engine(const Job& job, std::size_t pictures, const Cluster* cluster, Messages& messages) {
  check_accel(job.backend, job.render.accel);
  Engine engine({.backend = job.backend,
                 .pictures = pictures,
                 .gpu = cluster != nullptr ? cluster->local_rank : 0,
                 .warn = [&messages](const std::string& what) { messages.warn(what); }});
  RenderOptions known = job.render;
  known.width = job.read.width.value_or(known.width);
  known.height = job.read.height.value_or(known.height);
  if (long{known.width} * known.height <= max_picture_area) engine.anticipate(known);
  return engine;
}

// What the pictures of one request share.
struct Take {
  RenderRequest& request;
  Director director{request.scene};
  std::unique_ptr<PreparedScene> prepared;
};

SceneChanges changes_in_frame(const Job& job, const Frame& frame) {
  SceneChanges changes = job.changes;
  if (frame.camera) {
    changes.camera = frame.camera;
    changes.view = {};
  }
  if (job.animation.turntable) changes.view.turn = 360.0 * (frame.number - 1) / job.animation.stills;
  return changes;
}

class JobRun {
 public:
  // `movie` is null unless this process writes one.
  JobRun(const Job& job, Messages& messages, Cluster* cluster, JobFiles& files, const FramePlan& plan,
         MovieWriter* movie)
      : job_(job),
        messages_(messages),
        cluster_(cluster),
        movie_(movie),
        frames_(plan.frames),
        replayed_(plan.replayed.size()),
        threads_(threads_of_rank(job, cluster)),
        engine_(start_engine(job, frames_.size() - replayed_, cluster, messages)),
        reader_(job, messages, files, plan) {}

  JobStats run() {
    if (cluster_ == nullptr)
      render_frames(frames_, {});
    else
      run_as_rank();
    stats_.peak_memory_bytes = peak_memory_of_process();
    if (cluster_ != nullptr) gather_stats(*cluster_, stats_);
    return stats_;
  }

 private:
  // Ranks share the frames if there are enough and they are independent, which the first one shows. Otherwise rank 0
  // reads all frames in order, and they share the rows of each.
  void run_as_rank() {
    const auto ranks = static_cast<std::size_t>(cluster_->size);
    std::optional<Frame> first;
    bool by_frames = frames_.size() >= ranks && job_.output.name != "-" && !writes_movie(job_) && replayed_ == 0;
    if (by_frames && cluster_->rank == 0) {
      first = reader_.get(frames_.front());
      by_frames = !first->keeps_state;
    }
    cluster_->broadcast(&by_frames, sizeof by_frames);
    sharing_rows_ = !by_frames;
    if (by_frames) {
      std::vector<int> own;
      for (auto i = static_cast<std::size_t>(cluster_->rank); i < frames_.size(); i += ranks) own.push_back(frames_[i]);
      render_frames(own, std::move(first));
    } else if (cluster_->rank == 0) {
      render_frames(frames_, std::move(first));
      dismiss_ranks(*cluster_);
    } else {
      follow_rows(*cluster_, threads_, engine_, stats_);
    }
  }

  void render_frames(const std::vector<int>& numbers, std::optional<Frame> ready) {
    MessageOptions shown = job_.messages;
    shown.quiet = shown.quiet || (cluster_ != nullptr && cluster_->rank != 0);
    Progress progress(messages_, shown, numbers.size() - replayed_);
    // A turntable is read once for all its frames.
    const std::size_t frames_a_read = job_.animation.turntable ? numbers.size() : 1;
    for (std::size_t i = 0; i < numbers.size(); i += frames_a_read) {
      progress.start_reading();
      Frame frame = ready ? *std::exchange(ready, {}) : reader_.get(numbers[i]);
      if (frame.keeps_state && cluster_ != nullptr && !sharing_rows_)
        throw SceneError({scene_of_frame(job_, frame.number).string()},
                         fmt::format("frame {} writes a file or reads another frame's picture, though the first frame "
                                     "does not; such frames cannot be shared between ranks",
                                     frame.number));
      if (i + frames_a_read < numbers.size()) reader_.read_ahead(numbers[i + frames_a_read]);
      for (RenderRequest& request : frame.requests) {
        Take take{request};
        for (const int number : std::span(numbers).subspan(i, frames_a_read)) {
          frame.number = number;
          render_picture(frame, take, progress);
          frame.read_seconds = 0;
        }
      }
    }
  }

  void render_picture(const Frame& frame, Take& take, Progress& progress) {
    const Stopwatch watch;
    RenderRequest& request = take.request;
    RenderOptions options = take.director.direct(changes_in_frame(job_, frame), render_options(job_, request));
    options.threads = threads_;
    const PictureName file = frame_file(job_, frame.number, request.output);
    const PictureSpec spec = picture_spec(job_, file, options, request.scene);
    const auto writer = movie_ != nullptr     ? movie_->open_frame(spec)
                        : job_.output.enabled ? open_picture(spec)
                                              : nullptr;

    JobStats picture{.pictures = 1,
                     .ranks = 0,
                     .width = options.width,
                     .height = options.height,
                     .read_seconds = frame.read_seconds};
    progress.start_picture(options.region ? options.region->area() : options.width * options.height,
                           frame.requests.size());
    {
      const TimeLimit limit(job_.time_limit, frame.read_seconds);
      ReportingSink sink(writer.get(), progress, limit);
      if (sharing_rows_)
        lead_rows(*cluster_, request.scene, take.prepared, options, engine_, sink, picture);
      else
        picture.add(engine_.render(request.scene, take.prepared, options, sink));
    }
    const Stopwatch writing;
    if (writer) writer->commit();
    picture.write_seconds = writing.seconds();
    picture.total_seconds = frame.read_seconds + watch.seconds();

    const std::string subject = !writer            ? scene_of_frame(job_, frame.number).string()
                                : file.path == "-" ? "standard output"
                                                   : file.path.string();
    if (movie_ == nullptr) messages_.print(Stream::statistic, summary_line(subject, picture));
    stats_.add(picture);
    stats_.width = options.width;
    stats_.height = options.height;
  }

  const Job& job_;
  Messages& messages_;
  Cluster* cluster_;
  MovieWriter* movie_;
  const std::vector<int>& frames_;
  std::size_t replayed_;
  int threads_;
  Engine engine_;
  FrameReader reader_;
  bool sharing_rows_ = false;
  JobStats stats_;
};

void finish_movie(MovieWriter& movie, JobStats& stats, Messages& messages) {
  const Stopwatch watch;
  movie.commit();
  stats.write_seconds += watch.seconds();
  if (stats.pictures == 1)
    messages.warn("the movie has one frame; --turntable, --frames or several scenes give it more");
}

}  // namespace

void render_job(const Job& job, Messages& messages, Cluster* cluster, JobFiles& files) {
  const Stopwatch watch;
  const bool leader = cluster == nullptr || cluster->rank == 0;
  if (!job.lenient && !job.missing.empty()) Diagnostics().report(job.missing.front());
  FramePlan plan;
  NamedFile ini;
  std::optional<MovieWriter> movie;
  if (leader) {
    if (!job.stats.empty()) files.reserve({.path = job.stats});
    ini = ini_to_create(job, messages);
    if (!ini.path.empty()) files.reserve(ini, ".ini");
    plan = plan_frames(job, messages);
    // Before a long read. Where a scene names its own pictures, opening them has to tell.
    if (job.output.enabled && !job.output.name.empty() && !plan.frames.empty())
      check_writable(frame_file(job, plan.frames.back()).path);
    if (writes_movie(job)) movie.emplace(job.output.name, job.output.fps.value_or(default_fps));
  }
  if (cluster != nullptr) {
    broadcast(*cluster, plan.frames);
    cluster->broadcast(&plan.resumes, sizeof plan.resumes);
  }

  JobStats stats = JobRun(job, messages, cluster, files, plan, movie ? &*movie : nullptr).run();
  if (movie) finish_movie(*movie, stats, messages);
  stats.total_seconds = watch.seconds();
  if (!leader) return;
  if (movie)
    messages.print(Stream::statistic, summary_line(fmt::format("{}, {} frame{}", job.output.name.string(),
                                                               stats.pictures, stats.pictures > 1 ? "s" : ""),
                                                   stats));
  else if (stats.pictures > 1)
    messages.print(Stream::statistic, summary_line(fmt::format("{} pictures", stats.pictures), stats));
  if (!ini.path.empty()) write_text_file(ini.path, keys_as_ini(job));
  if (!job.stats.empty()) write_text_file(job.stats, stats_as_json(stats));
}

}  // namespace wfrt
