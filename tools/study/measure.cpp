#include "tools/study/measure.h"

#include <algorithm>

#include "api/engine/engine.h"
#include "tools/study/levels.h"
#include "tools/study/row_memory.h"

namespace wfrt {
namespace {

RenderOptions halved(RenderOptions options, int times) {
  options.width = max(options.width >> times, 1);
  options.height = max(options.height >> times, 1);
  return options;
}

}  // namespace

Timing Timing::of(std::vector<double> seconds) {
  std::sort(seconds.begin(), seconds.end());
  return {(seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2, seconds.front(), seconds.back()};
}

RenderStats Bench::run(const Scene& scene, const RenderOptions& options, const Setup& setup, PixelSink& sink) {
  auto& backend = backends_[setup.backend];
  if (!backend) backend = make_backend(setup.backend);
  return backend->render(scene, setup.applied_to(options), sink);
}

// Starts from a thumbnail, and doubles it while four times its time is within the limit.
RenderOptions Bench::affordable(const Scene& scene, const RenderOptions& options, const Setup& setup) {
  if (!method_.run_seconds || options.region) return options;
  DiscardedPixels nowhere;
  int halvings = max(static_cast<int>(std::log2(options.width / 8.0)), 0);
  run(scene, halved(options, halvings + 3), setup, nowhere);  // pays for what happens once, such as loading kernels
  while (halvings > 0 &&
         4 * run(scene, halved(options, halvings), setup, nowhere).trace_seconds < *method_.run_seconds) {
    --halvings;
  }
  return halved(options, halvings);
}

BenchRow Bench::measure_row(const Scene& scene, const RenderOptions& options, const Setup& setup,
                            PictureLevels& picture) {
  BenchRow row{setup, options.width, options.height};
  row.host_bytes = measure_row_memory(scene, setup.applied_to(options), setup.backend);

  DiscardedPixels nowhere;
  for (int i = 0; i < method_.warm_ups; ++i) run(scene, options, setup, nowhere);
  std::vector<double> transfers, builds, traces;
  for (int i = 0; i < method_.repeats; ++i) {
    const RenderStats stats = run(scene, options, setup, nowhere);
    transfers.push_back(stats.transfer_seconds);
    builds.push_back(stats.build_seconds);
    traces.push_back(stats.trace_seconds);
  }
  row.transfer = Timing::of(transfers);
  row.build = Timing::of(builds);
  row.trace = Timing::of(traces);

  // Timing the stages and keeping the picture cost time, so they have a run of their own.
  RenderOptions watched = options;
  watched.time_stages = true;
  row.stats = run(scene, watched, setup, picture);
  return row;
}

std::vector<BenchRow> Bench::measure(const Scene& scene, const RenderOptions& options,
                                     const std::vector<Setup>& setups) {
  std::map<std::pair<int, int>, PictureLevels> references;  // the first setup's picture at each size
  std::vector<BenchRow> rows;
  for (const Setup& setup : setups) {
    const RenderOptions sized = affordable(scene, options, setup);
    PictureLevels picture(sized, scene.settings.output);
    const auto [reference, is_new] = references.try_emplace({sized.width, sized.height}, picture);
    if (rows.empty()) {
      rows.push_back(measure_row(scene, sized, setup, reference->second));
      continue;
    }
    // Speed depends on the size, so a smaller row gets a row of the first setup to compare with. A larger one would
    // pass the time limit, and gets only that setup's picture.
    if (is_new && sized.width < rows.front().width)
      rows.push_back(measure_row(scene, sized, setups.front(), reference->second));
    else if (is_new)
      run(scene, sized, setups.front(), reference->second);

    BenchRow& row = rows.emplace_back(measure_row(scene, sized, setup, picture));
    const Difference difference = difference_between(reference->second, picture);
    row.off_share = difference.share();
    row.agrees = difference.agrees();
  }
  return rows;
}

}  // namespace wfrt
