#include "tools/view/view.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "api/viewer/viewer.h"
#include "io/image/picture_writer.h"
#include "tools/job/load.h"
#include "tools/job/values.h"

namespace wfrt {
namespace {

struct ViewChoices {
  int port = 0;
  bool browser = true;
};

// The command that renders the same scene: without `view` and its own options, and without those that the page sets.
std::vector<std::string> render_command(const std::vector<std::string>& words, const std::vector<Option>& options) {
  std::vector<std::string> command{words.front()};
  auto word = words.begin() + 2;
  for (; word < words.end() && *word != "--"; ++word) {
    const std::string name = word->substr(0, word->find('='));
    const auto option = std::find_if(options.begin(), options.end(), [&](auto& each) { return each.names == name; });
    const auto first = word;
    if (option != options.end() && !option->value.empty() && name == *word) ++word;
    if (name != "--port" && name != "--no-browser" && std::count(page_options.begin(), page_options.end(), name) == 0)
      command.insert(command.end(), first, word + 1);
  }
  // More options will follow, so `--` cannot stay.
  for (; word + 1 < words.end(); ++word) command.push_back(std::filesystem::path(".") / word[1]);
  return command;
}

ViewedScene read_for_view(Job job, SceneReading& reading, Messages& messages, JobFiles& files) {
  const bool size_chosen = job.read.width || job.read.height;
  job.read.cancel = reading.cancel;
  if (reading.size) {
    job.read.width = reading.size->width;
    job.read.height = reading.size->height;
  }
  ReadContext context = read_context(job, messages);
  context.options.one_picture = true;
  try {
    RenderRequest request = last_request(load_requests(job, job.scenes.front(), context, files), job.scenes.front());
    reading.files = files.files_to_watch(false);
    return {.scene = std::make_shared<Scene>(std::move(request.scene)),
            .size = picture_size(job.read, request),
            .size_chosen = size_chosen,
            .used_size = context.used_size};
  } catch (const std::exception& error) {
    reading.files = files.files_to_watch(true);
    if (!*reading.cancel) messages.print(Stream::fatal, error.what() + std::string("\n"));
    throw;
  }
}

[[noreturn]] void run_view(const Job& job, const ViewChoices& choices, std::vector<std::string> command,
                           Messages& messages, JobFiles& files) {
  const std::filesystem::path& scene = job.scenes.front();
  if (scene == "-") throw UsageError("wfrt view needs a scene file");
  std::error_code ignored;
  if (!is_regular_file(scene, ignored)) throw SceneError({scene.string()}, "there is no such file");

  const Viewer viewer(
      {.source = {scene, [&](SceneReading& reading) { return read_for_view(job, reading, messages, files); }},
       .changes = job.changes,
       .render = render_options(job, {}),
       .engine = {.backend = job.backend, .warn = [&](const std::string& what) { messages.warn(what); }},
       .command = std::move(command),
       .port = choices.port});
  fmt::print("{}\n", viewer.address());
  if (std::fflush(stdout) != 0) throw OutputError("cannot write to standard output");
  if (!choices.browser || !viewer.open_in_browser()) {
    messages.print(Stream::render, fmt::format("Open this address in a browser. From another machine, first run\n"
                                               "  ssh -L {0}:127.0.0.1:{0} THIS-MACHINE\n",
                                               viewer.port()));
  }
  messages.print(Stream::render, "watching for changes; Ctrl-C stops\n");
  for (;;) pause();
}

}  // namespace

Subcommand view_subcommand(const std::vector<std::string>& words) {
  const auto choices = std::make_shared<ViewChoices>();
  const std::vector<Option> own{
      {"--port", "N", "Listen on this port of 127.0.0.1 [any that is free]",
       [choices](Job&, const std::string& value) { choices->port = parse_integer(value, port_limits); }},
      {"--no-browser", "", "Only print the address",
       [choices](Job&, const std::string&) { choices->browser = false; }}};
  const std::vector<Option> options = joined({own, tracing_options(), scene_options()});
  return {.name = "view",
          .summary = "turn the scene in a browser, and find its look",
          .options = options,
          .run = [&words, choices, options](Job& job, Messages& messages, JobFiles& files) -> int {
            run_view(job, *choices, render_command(words, options), messages, files);
          },
          .writes_logs = false};
}

}  // namespace wfrt
