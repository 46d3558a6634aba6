// wfrt heatmap: where an accelerator spends its steps. Every device builds the same accelerator and walks it alike, so
// the counts that are taken here on the host hold for a GPU too.
#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "api/engine/engine.h"
#include "tools/job/load.h"
#include "tools/job/output_names.h"
#include "tools/job/values.h"
#include "tools/study/levels.h"
#include "tools/study/probe_rays.h"
#include "tools/study/study.h"
#include "wavefront/accel/builders/accelerator.h"
#include "wavefront/accel/builders/host_device.h"

namespace wfrt {
namespace {

struct WalkTotals {
  std::uint64_t rays = 0, nodes = 0, shapes = 0, most_steps = 0;

  void add(const WalkTotals& more) {
    *this = {rays + more.rays, nodes + more.nodes, shapes + more.shapes, max(most_steps, more.most_steps)};
  }
  // Gives the ray's steps.
  float add_ray(const TraversalStats& tally) {
    add({1, tally.nodes, tally.shapes, tally.nodes + tally.shapes});
    return static_cast<float>(tally.nodes + tally.shapes);
  }
  void print(const char* kind) const {
    const auto count = static_cast<double>(max<std::uint64_t>(rays, 1));
    fmt::print("{:<8}{:>12}{:>14.2f}{:>14.2f}{:>12}\n", kind, rays, nodes / count, shapes / count, most_steps);
  }
};

struct PixelWalks {
  WalkTotals camera, shadow;

  // Gives the pixel's steps.
  float trace(const AnyTracer& tracer, const SceneView& scene, const std::optional<Ray>& ray) {
    if (!ray) return 0;
    TraversalStats tally;
    const Hit hit = measure_nearest(tracer, scene, *ray, tally);
    float steps = camera.add_ray(tally);
    for (const Ray& to_light : rays_to_lights(scene, *ray, hit)) {
      tally = {};
      measure_occluded(tracer, scene, to_light, tally);
      steps += shadow.add_ray(tally);
    }
    return steps;
  }
};

// A few extreme pixels should not darken all the others.
float top_of_scale(std::vector<float> steps) {
  const auto percentile = steps.end() - 1 - static_cast<std::ptrdiff_t>(steps.size() / 1000);
  std::nth_element(steps.begin(), percentile, steps.end());
  return max(*percentile, 1.0F);
}

int run_heatmap(Job& job, Messages& messages, JobFiles& files) {
  const Accel accel = job.render.accel.value_or(Accel::octree);
  if (accel == Accel::bvh) throw UsageError("Embree does not count its steps: take --accel octree, grid or none");
  const std::filesystem::path output = study_picture_name(job, "-heat");
  check_writable(output);
  const RenderRequest request = load_request(job, job.scenes.front(), messages, files);
  files.check_picture(output);
  Director director(request.scene);
  const RenderOptions options = director.direct(job.changes, render_options(job, request));
  const SceneView scene = as_asked(request.scene.view(), options);
  HostDevice device;
  const Accelerator accelerator(device, request.scene, scene, accel);

  std::vector<float> steps(static_cast<std::size_t>(options.width) * options.height);
  const int threads = options.threads > 0 ? options.threads : usable_cores();
  const auto trace_rows = [&](int first) {
    PixelWalks walks;
    for (int y = first; y < options.height; y += threads) {
      for (int x = 0; x < options.width; ++x) {
        steps[y * options.width + x] =
            walks.trace(accelerator.tracer(), scene, ray_through_pixel(scene, options, x, y));
      }
    }
    return walks;
  };
  std::vector<std::future<PixelWalks>> parts(threads);
  for (int i = 0; i < threads; ++i) parts[i] = std::async(std::launch::async, trace_rows, i);
  PixelWalks all;
  for (auto& part : parts) {
    const PixelWalks walks = part.get();
    all.camera.add(walks.camera);
    all.shadow.add(walks.shadow);
  }

  const float top = top_of_scale(steps);
  for (float& pixel : steps) pixel /= top;
  write_false_colours(output, options.width, steps);
  fmt::print("{:<8}{:>12}{:>14}{:>14}{:>12}\n", name_of(accel), "rays", "nodes a ray", "shapes a ray", "most steps");
  all.camera.print("camera");
  all.shadow.print("shadow");
  fmt::print("{}: from black at 0 steps a pixel to white at {:.0f}\n", visible_text(output.string()), top);
  return 0;
}

}  // namespace

Subcommand heatmap_subcommand() {
  std::vector<Option> tracing = tracing_options();
  std::erase_if(tracing, [](const Option& option) {
    return option.names != "--width" && option.names != "--height" && option.names != "--threads";
  });
  const std::vector<Option> own{output_option("The heat map [SCENE-heat.png]"),
                                {"--accel", "NAME", "octree, grid or none [octree]",
                                 [](Job& job, const std::string& value) { job.render.accel = parse_accel(value); }}};
  return {.name = "heatmap",
          .summary = "the nodes and shapes that each pixel's rays test",
          .options = joined({own, tracing, scene_options()}),
          .run = run_heatmap};
}

}  // namespace wfrt
