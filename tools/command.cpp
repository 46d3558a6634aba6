#include "tools/command.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>

#include "io/base/file_watch.h"
#include "tools/cli/arguments.h"
#include "tools/render/render.h"
#include "tools/render/sequence.h"
#include "tools/study/info.h"
#include "tools/study/row_memory.h"
#include "tools/study/study.h"
#include "tools/view/view.h"

namespace wfrt {
namespace {

// Otherwise the next file that is opened takes a closed stream's place, and gets what is printed. Standard input and
// output are opened the wrong way round, so that using them still fails.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_WRONLY);
}

// One pass over a command line. --watch makes a new one each time, since INI files may have changed.
class Invocation {
 public:
  explicit Invocation(const std::vector<std::string>& words) : words_(words) {}

  int run() {
    const int status = guarded_run();
    if (cluster_ && status == 0) cluster_->finish();
    if (cluster_ && status != 0) cluster_->abort(status);  // or the others would wait for ever
    return status;
  }

  bool watches() const { return job_.watch && !cluster_; }

  std::vector<std::filesystem::path> files_to_watch(bool failed) {
    messages_.print(Stream::render, "watching for changes; Ctrl-C stops\n");
    return files_.files_to_watch(failed);
  }

 private:
  std::vector<Subcommand> subcommands() {
    const Subcommand render{.name = "render",
                            .summary = "render a picture, an animation or a movie",
                            .max_scenes = max_frame_number,
                            .options = joined({render_command_options(), tracing_options(), scene_options()}),
                            .run = [this](Job&, Messages&, JobFiles&) { return run_render(); }};
    return {render,
            view_subcommand(words_),
            compare_subcommand(),
            bench_subcommand(),
            heatmap_subcommand(),
            info_subcommand(),
            devices_subcommand()};
  }

  int run_render() {
    if (job_.watch && (cluster_ || job_.scenes.front() == "-")) {
      job_.watch = false;
      throw UsageError("--watch needs a scene file and a single process");
    }
    job_.animation.resume = job_.animation.resume && !job_.watch;
    settle_sequence(job_, messages_);
    render_job(job_, messages_, cluster_.get(), files_);
    return 0;
  }

  int dispatch() {
    const std::vector<Subcommand> all = subcommands();
    const Subcommand* chosen = parse_arguments(words_, all, job_);
    const int status = chosen != nullptr ? carry_out(*chosen, chosen == &all.front()) : 0;
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw OutputError("cannot write to standard output");
    return status;
  }

  int carry_out(const Subcommand& command, bool may_share) {
    messages_.set_options(job_.messages);
    if (may_share) cluster_ = join_cluster(words_, [this](const std::string& what) { messages_.warn(what); });
    // Rank 0 replaces the logs before any other has read a frame, and the others add to them.
    if (command.writes_logs) files_.open_logs(cluster_ && cluster_->rank != 0);
    const int status = command.run(job_, messages_, files_);
    files_.save_logs();
    return status;
  }

  int guarded_run() {
    try {
      return dispatch();
    } catch (const SceneError& error) {
      return fail(1, error.what());
    } catch (const UsageError& error) {
      return fail(2, format_message({}, "error", error.what()) + "\nwfrt --help lists the options.");
    } catch (const BackendError& error) {
      return fail(3, format_message({}, "error", error.what()));
    } catch (const std::bad_alloc&) {
      return fail(1, format_message({}, "error", "out of memory"));
    } catch (const std::exception& error) {
      return fail(1, format_message({}, "error", error.what()));
    }
  }

  int fail(int status, const std::string& message) {
    try {
      messages_.print(Stream::fatal, message + "\n");
      if (files_.has_begun_reading() && status != 2) files_.save_logs();
    } catch (const OutputError& error) {
      const std::string more = format_message({}, "error", error.what());
      if (more != message) std::fprintf(stderr, "%s\n", more.c_str());
    }
    return status;
  }

  const std::vector<std::string>& words_;
  Job job_;
  Messages messages_;
  std::unique_ptr<Cluster> cluster_;
  JobFiles files_{job_, messages_};
};

}  // namespace

int run_command(const std::vector<std::string>& words) {
  occupy_closed_streams();
  if (words.size() == 2 && words[1] == row_memory_argument) return serve_row_memory();
  // A file size limit and a broken pipe are then errors like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  for (bool watching = false;; watching = true) {
    const auto start = std::filesystem::file_time_type::clock::now();
    Invocation invocation(words);
    const int status = invocation.run();
    if (!watching && (!invocation.watches() || status > 1)) return status;
    FileWatch(invocation.files_to_watch(status != 0), start).wait();
  }
}

}  // namespace wfrt
