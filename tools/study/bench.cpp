// wfrt bench: which pictures are timed, and in which ways.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "api/engine/engine.h"
#include "backends/cuda/cuda_backend.h"
#include "io/base/files.h"
#include "io/read.h"
#include "tools/job/load.h"
#include "tools/job/output_names.h"
#include "tools/job/values.h"
#include "tools/povray/keys.h"
#include "tools/study/feature_scenes.h"
#include "tools/study/info.h"
#include "tools/study/knot_scenes.h"
#include "tools/study/report.h"
#include "tools/study/study.h"
#include "tools/study/thumbnail.h"

namespace wfrt {
namespace {

constexpr double default_run_seconds = 3;

struct BenchPlan {
  std::vector<BackendKind> backends;
  std::vector<Accel> accels;
  std::vector<int> threads{0};
  std::vector<PictureSize> sizes;
  BenchMethod method;
  bool full = false;
  std::filesystem::path json, page, scene_folder;
};

template <class Parse>
auto parse_each(const std::string& list, Parse parse) {
  std::vector<decltype(parse(list))> values;
  std::istringstream words(list + ",");
  for (std::string word; std::getline(words, word, ',');) values.push_back(parse(word));
  return values;
}

PictureSize parse_picture_size(std::string_view text) {
  const std::size_t by = text.find('x');
  if (by == std::string_view::npos) throw UsageError("expected a size such as 640x480");
  return {parse_integer(text.substr(0, by), 1, max_picture_side),
          parse_integer(text.substr(by + 1), 1, max_picture_side)};
}

class BenchRun {
 public:
  BenchRun(const BenchPlan& plan, const GpuList& gpus) : plan_(plan), bench_(plan.method) {
    report_ = {processor_name(), usable_cores(), gpus.gpus.empty() ? "" : gpus.gpus.front().name, gpus.why_none,
               plan.method};
    for (const std::string& line : describe_method(report_)) fmt::print("{}\n", line);
  }

  // At each size that was asked for, or else at the request's own.
  void measure(const std::string& name, Job job, const RenderRequest& request, const std::vector<Setup>& setups) {
    const RenderOptions own = render_options(job, request);
    for (const PictureSize size :
         plan_.sizes.empty() ? std::vector<PictureSize>{{own.width, own.height}} : plan_.sizes) {
      job.read.width = size.width;
      job.read.height = size.height;
      Director director(request.scene);
      const RenderOptions options = director.direct(job.changes, render_options(job, request));
      report_.pictures.push_back(
          {name, options, job.changes.soft_shadows.value_or(0), bench_.measure(request.scene, options, setups)});
      if (!plan_.page.empty()) report_.pictures.back().thumbnail_url = thumbnail_url(request.scene, options);
      fmt::print("\n{}", visible_text(as_text(report_.pictures.back())));
      std::fflush(stdout);
    }
  }

  int finish() const {
    if (!plan_.json.empty()) write_text_file(plan_.json, as_json(report_));
    if (!plan_.page.empty()) write_text_file(plan_.page, as_page(report_));
    const auto all_agree = [](const BenchPicture& picture) {
      return std::all_of(picture.rows.begin(), picture.rows.end(), [](const BenchRow& row) { return row.agrees; });
    };
    return std::all_of(report_.pictures.begin(), report_.pictures.end(), all_agree) ? 0 : 1;
  }

 private:
  const BenchPlan& plan_;
  Bench bench_;
  BenchReport report_;
};

std::vector<Setup> setups_of(const BenchPlan& plan, bool with_baseline) {
  std::vector<Accel> accels = plan.accels;
  if (accels.empty()) accels = {Accel::bvh, Accel::octree};
  if (plan.accels.empty() && with_baseline) accels.push_back(Accel::none);
  std::vector<Setup> setups;
  for (const BackendKind backend : plan.backends) {
    for (const Accel accel : accels) {
      for (const int threads : backend == BackendKind::cpu ? plan.threads : std::vector{0}) {
        if (supports(backend, accel)) setups.push_back(make_setup(backend, accel, threads));
      }
    }
  }
  if (setups.empty()) check_accel(plan.backends.front(), accels.front());
  return setups;
}

void measure_knot_scenes(BenchRun& run, const BenchPlan& plan, Job job, Messages& messages) {
  struct Column {
    int width, height, samples;
    float soft_shadows;
  };
  for (const KnotScene scene : all_knot_scenes) {
    ReadContext context = read_context(job, messages);
    const Scene as_read = read_pov_text(text_of(scene), name_of(scene), context);
    for (const Column column : {Column{640, 480, 1, 0}, Column{640, 480, 2, 0}, Column{1290, 960, 4, 5}}) {
      job.render.samples = column.samples;
      job.changes.soft_shadows = column.soft_shadows;
      const RenderRequest request{as_read, {}, column.width, column.height};
      run.measure(name_of(scene), job, request, setups_of(plan, column.soft_shadows == 0));
    }
  }
}

void measure_feature_scenes(BenchRun& run, const BenchPlan& plan, const Job& job, Messages& messages) {
  for (const auto& [name, text] : feature_scenes()) {
    ReadContext context = read_context(job, messages);
    const RenderRequest request{read_pov_text(text, name, context), {}, 640, 480};
    run.measure(name, job, request, setups_of(plan, false));
  }
}

void save_scenes(const std::filesystem::path& folder) {
  create_directories(folder);
  std::vector<FeatureScene> scenes = feature_scenes();
  for (const KnotScene scene : all_knot_scenes) scenes.push_back({name_of(scene), text_of(scene)});
  for (const auto& [name, text] : scenes) {
    const std::filesystem::path path = folder / (name + ".pov");
    if (!exists(symlink_status(path)))
      write_text_file(path, text);
    else if (read_whole_file(path, {}) != text)
      throw OutputError(fmt::format("cannot write '{}': it would replace another scene", path.string()));
  }
}

int run_bench(BenchPlan plan, const Job& job, Messages& messages, JobFiles& files) {
  if (!plan.scene_folder.empty()) {
    save_scenes(plan.scene_folder);
    return 0;
  }
  for (const std::filesystem::path& output : {plan.json, plan.page}) {
    if (!output.empty()) files.reserve({.path = output});
  }
  const GpuList gpus = list_gpus();
  if (gpus.gpus.empty() && std::count(plan.backends.begin(), plan.backends.end(), BackendKind::cuda) > 0) {
    throw BackendError("the CUDA backend is not available: " + gpus.why_none);
  }
  if (plan.backends.empty()) {
    plan.backends = {BackendKind::cpu};
    if (!gpus.gpus.empty()) plan.backends.push_back(BackendKind::cuda);
  }
  if (job.scenes.empty() && !plan.method.run_seconds) plan.method.run_seconds = default_run_seconds;
  if (plan.full) plan.method.run_seconds.reset();
  const std::vector<Setup> setups = setups_of(plan, false);

  BenchRun run(plan, gpus);
  if (job.scenes.empty()) {
    measure_knot_scenes(run, plan, job, messages);
    measure_feature_scenes(run, plan, job, messages);
  }
  for (const std::filesystem::path& scene : job.scenes)
    run.measure(scene.string(), job, load_request(job, scene, messages, files), setups);
  return run.finish();
}

}  // namespace

Subcommand bench_subcommand() {
  using Value = const std::string&;
  const auto plan = std::make_shared<BenchPlan>();
  const std::vector<Option> own{
      {"--backend", "NAME,...", "Of cpu, cuda and cuda-sim [cpu, and cuda if there is a GPU]",
       [plan](Job&, Value value) { plan->backends = parse_each(value, parse_backend); }},
      {"--accel", "NAME,...", "Of bvh, octree, grid and none [bvh,octree; with no scene also none]",
       [plan](Job&, Value value) { plan->accels = parse_each(value, parse_accel); }},
      {"--threads", "N,...", "CPU threads [all cores]",
       [plan](Job&, Value value) {
         plan->threads = parse_each(value, [](Value word) { return parse_integer(word, 1, max_threads); });
       }},
      {"--size", "WxH,...", "Picture sizes [--width and --height]",
       [plan](Job&, Value value) { plan->sizes = parse_each(value, parse_picture_size); }},
      {"--warm-ups", "N", "Runs that are not timed [1]",
       [plan](Job&, Value value) { plan->method.warm_ups = parse_integer(value, 0, 1000); }},
      {"--repeats", "N", "Runs that are timed [3]",
       [plan](Job&, Value value) { plan->method.repeats = parse_integer(value, 1, 1000); }},
      {"--run-seconds", "S", "Make a row's picture smaller until a run takes about this long at most [3 with no scene]",
       [plan](Job&, Value value) { plan->method.run_seconds = parse_number(value, non_negative); }},
      {"--full", "", "Never make a picture smaller", [plan](Job&, Value) { plan->full = true; }},
      {"--json", "FILE", "Write the results as JSON", [plan](Job&, Value value) { plan->json = value; }},
      {"--html", "FILE", "Write them as one page with charts", [plan](Job&, Value value) { plan->page = value; }},
      {"--save-scenes", "DIR", "Only write the scenes that are used when none is named",
       [plan](Job&, Value value) { plan->scene_folder = value; }}};
  return {
      .name = "bench",
      .summary = "time backends and accelerators; with no scene, the CPE 473 table",
      .min_scenes = 0,
      .max_scenes = any_number,
      .options = joined({own, tracing_options(), scene_options()}),
      .run = [plan](Job& job, Messages& messages, JobFiles& files) { return run_bench(*plan, job, messages, files); }};
}

}  // namespace wfrt
