#include "wavefront/integrator/occlusion_prepass.h"

namespace wfrt::inline WFRT_TARGET {
namespace {

constexpr Index wide_blur = 3;  // the step of the second blur, in sites

// Sites are two pixels apart. In large pictures they thin out, since occlusion has little fine detail.
OcclusionMap empty_map(const RenderPlan& plan) {
  constexpr double usual_area = 800 * 600;
  const CameraChart chart(plan.settings.camera);
  const int side = max(plan.options.width, plan.options.height);
  const double width = chart.flat() ? plan.options.width : side, height = chart.flat() ? plan.options.height : side;
  const double spacing = 2 * std::cbrt(max(width * height / usual_area, 1.0));
  const int columns = static_cast<int>(width / spacing) + 2, rows = static_cast<int>(height / spacing) + 2;
  return {.chart = chart, .columns = columns, .rows = rows, .stride = blocks_for(columns) * block_size};
}

}  // namespace

OcclusionPrepass::OcclusionPrepass(Workers& workers, const RenderPlan& plan, PixelSink& sink)
    : storage_(workers.first().runner) {
  if (!plan.settings.look.maps_occlusion()) return;
  map_ = empty_map(plan);
  // Empty rows above and below the sites let the blur read beyond them.
  const Index margin = wide_blur * BlurOcclusion::reach * map_.stride, count = map_.stride * map_.rows,
              room = count + 2 * margin;
  const Queue<OcclusionSite> sites = storage_.queue<OcclusionSite>(room);
  const Queue<Float> occlusions = storage_.queue<Float>(room, 2);
  float* const sampled = reinterpret_cast<float*>(occlusions.at(0, 0));
  float* const between = reinterpret_cast<float*>(occlusions.at(1, 0));
  Runner& runner = workers.first().runner;
  runner.clear(sites.rows, std::size_t{sites.stride} * Queue<OcclusionSite>::words * sizeof(float));
  runner.clear(occlusions.rows, std::size_t{occlusions.stride} * 2 * sizeof(float));

  const Index job_size = blocks_for(workers.sizes().prepass_rays) * block_size,
              jobs = (count + job_size - 1) / job_size;
  const auto in_jobs = [&](const auto& job) {
    workers.for_each(jobs, [&](Worker& worker, Index n) {
      if (plan.options.cancel != nullptr && *plan.options.cancel) throw RenderCancelled();
      job(worker.runner, n * job_size, min(job_size, count - n * job_size));
    });
  };
  in_jobs([&](Runner& own, Index first, Index size) {
    Storage scratch(own);
    auto* rays = scratch.array<std::uint64_t>(1);
    own.clear(rays, sizeof *rays);
    own.run(SampleOcclusion{.map = map_,
                            .first = first,
                            .any_clear = plan.transmits,
                            .sites = {sites.at(0, margin), sites.stride},
                            .occlusions = sampled + margin,
                            .ray_count = rays},
            size);
    own.workload.rays.gathering += own.read(rays);
    sink.report_prepass("occlusion", static_cast<double>(first + size) / count);
  });
  const auto blur = [&](Index apart, float tolerance) {
    for (const bool down : {false, true}) {
      in_jobs([&](Runner& own, Index first, Index size) {
        own.run(BlurOcclusion{.map = map_,
                              .first = margin + first,
                              .step = down ? apart * map_.stride : apart,
                              .apart = static_cast<float>(apart),
                              .tolerance = tolerance,
                              .sites = sites,
                              .from = down ? between : sampled,
                              .to = down ? sampled : between},
                size);
      });
    }
  };
  // The first blur joins the sites' directions. The second smooths the faint steps that each direction leaves.
  blur(1, infinity);
  blur(wide_blur, 0.15F);
  map_.depths = reinterpret_cast<const float*>(sites.at(Queue<OcclusionSite>::words - 1, margin));
  map_.occlusions = sampled + margin;
}

}  // namespace wfrt::inline WFRT_TARGET
