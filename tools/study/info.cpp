#include "tools/study/info.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "api/engine/engine.h"
#include "backends/cuda/cuda_backend.h"
#include "io/flatten/scene_space.h"
#include "tools/job/load.h"
#include "tools/job/progress.h"

namespace wfrt {
namespace {

void print_fact(const char* name, const std::string& value) { fmt::print("{:<18}{}\n", name, visible_text(value)); }

void print_count(const char* name, std::size_t count) {
  if (count > 0) print_fact(name, std::to_string(count));
}

void describe_geometry(const GeometryTables<Vector>& geometry) {
  print_count("triangles", geometry.triangles.size());
  print_count("spheres", geometry.spheres.size());
  print_count("cylinders", geometry.cylinders.size());
  print_count("planes", geometry.planes.size());
  print_count("other shapes", geometry.solids.size());
  print_count("instances", geometry.instances.size());
  print_count("CSG trees", std::count_if(geometry.csg_nodes.begin(), geometry.csg_nodes.end(),
                                         [](const CsgNode& node) { return node.parent == no_index; }));
}

void describe_view(const SceneView& scene) {
  constexpr std::array projections{"perspective", "orthographic", "fisheye",   "ultra_wide_angle",
                                   "omnimax",     "panoramic",    "spherical", "cylinder 1",
                                   "cylinder 2",  "cylinder 3",   "cylinder 4"};
  const Settings& settings = scene.settings;
  const Camera& camera = settings.camera;
  const Vec3d eye = to_file_space(camera, settings).location;
  print_fact("camera", fmt::format("{} at <{:.6g}, {:.6g}, {:.6g}>{}",
                                   projections.at(static_cast<std::size_t>(camera.projection)), eye.x, eye.y, eye.z,
                                   camera.lens_radius > 0 ? ", with focal blur" : ""));
  print_fact("lights", std::to_string(scene.lights.size()));
  print_count("area lights", std::count_if(scene.lights.begin(), scene.lights.end(),
                                           [](const Light& light) { return light.area.points() > 1; }));
  print_count("fogs", scene.fogs.size());
  print_count("rainbows", scene.rainbows.size());
  print_fact("trace depth", std::to_string(settings.max_trace_level));
  print_fact("radiosity", settings.radiosity.enabled ? "on" : "off");
}

void describe_request(const Job& job, const RenderRequest& request) {
  Director director(request.scene);
  const RenderOptions options = director.direct(job.changes, render_options(job, request));
  print_fact("picture", fmt::format("{}x{} {}", options.width, options.height, request.output.value_or("").string()));
  describe_geometry(request.scene.geometry);
  describe_view(as_asked(request.scene.view(), options));
  const std::size_t bytes =
      std::apply([](const auto&... tables) { return (... + (tables.size() * sizeof(*tables.data()))); },
                 Scene::arrays(request.scene));
  print_fact("memory", fmt::format("{:.1f} MB, before the accelerator", static_cast<double>(bytes) / 1e6));
}

int run_info(Job& job, Messages& messages, JobFiles& files) {
  job.lenient = true;
  const Stopwatch watch;
  ReadContext context = read_context(job, messages);
  const std::vector<RenderRequest> requests = load_requests(job, job.scenes.front(), context, files);
  print_fact("scene", fmt::format("{}, read in {}", job.scenes.front().string(), readable_time(watch.seconds())));
  for (const RenderRequest& request : requests) describe_request(job, request);

  std::sort(context.files.begin(), context.files.end());
  context.files.erase(std::unique(context.files.begin(), context.files.end()), context.files.end());
  for (const std::filesystem::path& file : context.files)
    if (file != job.scenes.front()) print_fact("reads", file.string());
  for (const UnsupportedFeature& feature : context.diagnostics.missing) {
    const SourceLocation& where = feature.where;
    print_fact("not supported", feature.name + (where.line > 0 ? fmt::format(" ({}:{})", where.file, where.line) : ""));
  }
  if (context.diagnostics.missing.empty()) fmt::print("wfrt has everything that this scene uses.\n");
  return 0;
}

int run_devices(Job& /*job*/, Messages& /*messages*/, JobFiles& /*files*/) {
  fmt::print("{:<10}{}, {} threads\n", "cpu", processor_name(), usable_cores());
  const GpuList list = list_gpus();
  if (list.gpus.empty()) fmt::print("{:<10}not available: {}\n", "cuda", list.why_none);
  for (std::size_t i = 0; i < list.gpus.size(); ++i) {
    const GpuInfo& gpu = list.gpus[i];
    fmt::print("{:<10}GPU {}: {}, compute capability {}.{}, {} multiprocessors, {:.1f} GiB\n", "cuda", i, gpu.name,
               gpu.major, gpu.minor, gpu.multiprocessors, static_cast<double>(gpu.memory_bytes) / (1 << 30));
  }
  fmt::print("{:<10}the CUDA backend's code on the CPU, for testing; its timings say nothing about a GPU\n",
             "cuda-sim");
  return 0;
}

}  // namespace

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);)
    if (const std::size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
      return line.substr(colon + 2);
  return "unknown processor";
}

Subcommand info_subcommand() {
  return {.name = "info",
          .summary = "what the scene holds, and what it uses that wfrt lacks",
          .options = joined({scene_options(), tracing_options()}),
          .run = run_info,
          .writes_logs = false};
}

Subcommand devices_subcommand() {
  return {.name = "devices",
          .summary = "the backends of this machine",
          .min_scenes = 0,
          .max_scenes = 0,
          .run = run_devices,
          .writes_logs = false};
}

}  // namespace wfrt
