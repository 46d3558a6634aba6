// wfrt compare: one scene traced in two ways.
#include <fmt/format.h>

#include <algorithm>

#include "api/engine/engine.h"
#include "backends/cuda/cuda_backend.h"
#include "tools/job/load.h"
#include "tools/job/output_names.h"
#include "tools/study/levels.h"
#include "tools/study/setup.h"
#include "tools/study/study.h"

namespace wfrt {
namespace {

// What --backend and --accel name. By default the octree, on a GPU if there is one.
Setup compared_setup(const Job& job) {
  if (job.backend != BackendKind::automatic) return make_setup(job.backend, job.render.accel, job.render.threads);
  const bool on_gpu = !job.render.accel && !list_gpus().gpus.empty();
  return {on_gpu ? BackendKind::cuda : BackendKind::cpu, job.render.accel.value_or(Accel::octree), job.render.threads};
}

int run_compare(const Job& job, Messages& messages, JobFiles& files, const Setup& reference) {
  const Setup other = compared_setup(job);
  const std::filesystem::path output = study_picture_name(job, "-difference");
  check_writable(output);
  const auto reference_backend = make_backend(reference.backend), other_backend = make_backend(other.backend);
  const RenderRequest request = load_request(job, job.scenes.front(), messages, files);
  files.check_picture(output);
  Director director(request.scene);
  const RenderOptions options = director.direct(job.changes, render_options(job, request));

  const auto render = [&](Backend& backend, const Setup& setup) {
    PictureLevels levels(options, request.scene.settings.output);
    const RenderStats stats = backend.render(request.scene, setup.applied_to(options), levels);
    fmt::print("{:<20}{} rays\n", setup.name(), stats.rays.total());
    return levels;
  };
  const PictureLevels wanted = render(*reference_backend, reference);
  const Difference difference = difference_between(wanted, render(*other_backend, other));

  // The root shows single levels too. White is 64 levels or more.
  std::vector<float> shares(difference.levels.size());
  std::transform(difference.levels.begin(), difference.levels.end(), shares.begin(),
                 [](float levels) { return std::sqrt(levels / 64); });
  write_false_colours(output, wanted.area.width, shares);

  fmt::print("{:<20}{} of {} pixels, by at most {} levels and {:.4f} on average\n", "unequal", difference.unequal,
             wanted.area.area(), difference.largest, difference.mean);
  fmt::print("{:<20}{} pixels: {:.3f}% of the {} that are not backdrop, where {:g}% is allowed\n",
             fmt::format("over {} levels off", tolerated_levels), difference.off, 100 * difference.share(),
             difference.content, 100 * tolerated_share);
  fmt::print("{:<20}{}\nThe pictures {}.\n", "difference picture", visible_text(output.string()),
             difference.agrees() ? "agree" : "disagree");
  return difference.agrees() ? 0 : 1;
}

}  // namespace

Subcommand compare_subcommand() {
  const auto reference = std::make_shared<Setup>();
  const std::vector<Option> own{
      {"--reference", "SETUP", "What --backend and --accel are held against, such as cpu+octree [cpu+bvh]",
       [reference](Job&, const std::string& value) { *reference = parse_setup(value); }},
      output_option("The difference picture [SCENE-difference.png]")};
  return {.name = "compare",
          .summary = "render in two ways; status 1 if the pictures disagree",
          .options = joined({own, tracing_options(), scene_options()}),
          .run = [reference](Job& job, Messages& messages, JobFiles& files) {
            reference->threads = job.render.threads;
            return run_compare(job, messages, files, *reference);
          }};
}

}  // namespace wfrt
