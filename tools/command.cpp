#include "tools/command.h"

#include <algorithm>
#include <csignal>
#include <new>

#include "tools/arguments.h"
#include "tools/info.h"
#include "tools/output_names.h"
#include "tools/render.h"
#include "tools/study/study.h"
#include "tools/watch.h"

namespace wfrt {
namespace {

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
    std::vector<std::filesystem::path> files = touched_.read;
    std::erase_if(files, [&](const std::filesystem::path& file) {
      return std::any_of(touched_.written.begin(), touched_.written.end(), [&](const std::filesystem::path& own) {
        std::error_code ignored;
        return equivalent(file, own, ignored);
      });
    });
    files.insert(files.end(), job_.scenes.begin(), job_.scenes.end());
    files.insert(files.end(), job_.ini_files.begin(), job_.ini_files.end());
    // What was missing may yet be saved beside the scene.
    if (failed && !job_.scenes.empty()) files.push_back(job_.scenes.front().parent_path() / ".");
    messages_.print(Stream::render, "watching for changes; Ctrl-C stops\n");
    return files;
  }

 private:
  std::vector<Subcommand> subcommands() {
    const Subcommand render{.name = "render",
                            .summary = "render a picture or an animation",
                            .options = joined({render_command_options(), tracing_options(), scene_options()}),
                            .run = [this](Job&, Messages&) { return run_render(); }};
    return {render,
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
    render_job(job_, messages_, cluster_.get(), touched_);
    return 0;
  }

  // Rank 0 empties the files, and then the others append to them.
  void open_messages() {
    MessageOptions options = job_.messages;
    const bool follower = cluster_ && cluster_->rank != 0;
    options.append = options.append || follower;
    if (follower) cluster_->all_have(0);
    messages_.open(options, output_folder(job_));
    if (cluster_ && !follower) cluster_->all_have(0);
  }

  int dispatch() {
    const std::vector<Subcommand> all = subcommands();
    const Subcommand* chosen = parse_arguments(words_, all, job_);
    if (chosen == nullptr) return 0;
    if (chosen == &all.front()) cluster_ = join_cluster(words_);
    open_messages();
    return chosen->run(job_, messages_);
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
      // FreeCAD reads the Fatal_File whatever went wrong.
      if (!messages_.is_open()) messages_.open(job_.messages, output_folder(job_));
    } catch (const std::exception& error) {
      messages_.error(error.what());
    }
    messages_.print(Stream::fatal, message + "\n");
    return status;
  }

  const std::vector<std::string>& words_;
  Job job_;
  Messages messages_;
  std::unique_ptr<Cluster> cluster_;
  TouchedFiles touched_;
};

}  // namespace

int run_command(const std::vector<std::string>& words) {
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then an error like a full disk
  for (bool watching = false;; watching = true) {
    const auto start = std::filesystem::file_time_type::clock::now();
    Invocation invocation(words);
    const int status = invocation.run();
    if (!watching && (!invocation.watches() || status > 1)) return status;
    wait_for_change(invocation.files_to_watch(status != 0), start);
  }
}

}  // namespace wfrt
