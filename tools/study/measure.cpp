#include "tools/study/measure.h"

#include <algorithm>
#include <fstream>

#include "api/engine/engine.h"
#include "tools/job/stats.h"
#include "tools/study/levels.h"

namespace wfrt {
namespace {

class DiscardedPixels : public PixelSink {
  void put(const Rect& /*rect*/, const Pixel* /*pixels*/) override {}
};

// Where Linux refuses this, the peak stays that of the whole process so far.
void forget_peak_memory() { std::ofstream("/proc/self/clear_refs") << "5"; }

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

std::vector<BenchRow> Bench::measure(const Scene& scene, const RenderOptions& options,
                                     const std::vector<Setup>& setups) {
  std::map<std::pair<int, int>, PictureLevels> references;  // by size
  DiscardedPixels nowhere;
  std::vector<BenchRow> rows;
  for (const Setup& setup : setups) {
    const RenderOptions sized = affordable(scene, options, setup);
    BenchRow& row = rows.emplace_back(BenchRow{setup, sized.width, sized.height});
    forget_peak_memory();
    for (int i = 0; i < method_.warm_ups; ++i) run(scene, sized, setup, nowhere);

    std::vector<double> transfers, builds, traces;
    for (int i = 0; i < method_.repeats; ++i) {
      const RenderStats stats = run(scene, sized, setup, nowhere);
      transfers.push_back(stats.transfer_seconds);
      builds.push_back(stats.build_seconds);
      traces.push_back(stats.trace_seconds);
    }
    row.transfer = Timing::of(transfers);
    row.build = Timing::of(builds);
    row.trace = Timing::of(traces);
    row.host_bytes = peak_memory_of_process();

    // Timing the stages and keeping the picture cost time, so they have a run of their own.
    RenderOptions watched = sized;
    watched.time_stages = true;
    PictureLevels picture(sized, scene.settings.output);
    row.stats = run(scene, watched, setup, picture);
    const auto [reference, is_new] = references.try_emplace({sized.width, sized.height}, picture);
    if (is_new && rows.size() > 1) run(scene, sized, setups.front(), reference->second);
    const Difference difference = difference_between(reference->second, picture);
    row.off_share = difference.share();
    row.agrees = difference.agrees();
  }
  return rows;
}

}  // namespace wfrt
