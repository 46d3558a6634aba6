// single_rays SCENE...: times the octree against Embree on the same rays, one ray at a time on one thread.
#include <fmt/format.h>

#include <ctime>

#include "backends/cpu_tbb/embree/embree_scene.h"
#include "core/math/sampling.h"
#include "io/read.h"
#include "tools/study/probe_rays.h"
#include "wavefront/accel/builders/accelerator.h"
#include "wavefront/accel/builders/host_device.h"

namespace wfrt {
namespace {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

template <class Trace>
double nanoseconds_a_ray(const std::vector<Ray>& rays, const Trace& trace) {
  const double start = thread_seconds();
  for (const Ray& ray : rays) trace(ray);
  return (thread_seconds() - start) * 1e9 / static_cast<double>(rays.size());
}

void time_scene(const char* path) {
  ReadContext context;
  const Scene scene = read_scene(path, context).at(0).scene;
  const SceneView view = scene.view();
  const RenderOptions options{.width = 640, .height = 480};
  const EmbreeScene embree(view, 1e9);
  HostDevice device;
  const Accelerator octree(device, scene, view, Accel::octree);

  // Scattered rays go from just before each hit in a random direction.
  std::vector<Ray> camera, scattered;
  for (int pixel = 0; pixel < options.width * options.height; ++pixel) {
    const std::optional<Ray> ray = ray_through_pixel(view, options, pixel % options.width, pixel / options.width);
    if (!ray) continue;
    camera.push_back(*ray);
    if (const Hit hit = embree.nearest(view, *ray, true); hit.found()) {
      const Vec3f direction = sample_cosine_hemisphere(-ray->direction, unit_pair(hash_combine<Seed>(pixel, 1)));
      scattered.push_back({.origin = just_before(*ray, hit), .direction = direction});
    }
  }
  for (const auto* rays : {&camera, &scattered}) {
    double embree_time = infinity, octree_time = infinity;
    for (int run = 0; run < 5; ++run) {
      embree_time =
          min(embree_time, nanoseconds_a_ray(*rays, [&](const Ray& ray) { embree.nearest(view, ray, true); }));
      octree_time = min(octree_time,
                        nanoseconds_a_ray(*rays, [&](const Ray& ray) { trace_nearest(octree.tracer(), view, ray); }));
    }
    fmt::print("{:<10} Embree {:6.0f} ns, octree {:6.0f} ns, ratio {:.1f}  {}\n",
               rays == &camera ? "camera" : "scattered", embree_time, octree_time, octree_time / embree_time, path);
  }
}

}  // namespace
}  // namespace wfrt

int main(int count, char** words) {
  try {
    for (int i = 1; i < count; ++i) wfrt::time_scene(words[i]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
