#include "backends/cpu_tbb/cpu_runner.h"

#include <chrono>
#include <cstdlib>

namespace wfrt::inline WFRT_TARGET {
namespace {

// The stage is a copy, so the compiler knows that no store changes it.
template <class Stage>
__attribute__((noinline, flatten)) void run_items(const SceneView& scene, const CpuTracer& tracer, const Stage stage,
                                                  Index most) {
  const Index count = items_of_stage(stage, most);
  for (Index item = 0; item < count;) item += run_stage(scene, tracer, stage, item, count);
}

}  // namespace

__attribute__((noinline)) HitLanes CpuTracer::nearest_ray_by_ray(const SceneView& scene, const RayLanes& ray,
                                                                 Mask active) const {
  HitLanes hit;
  for_each_lane(active,
                [&](int lane) { set_lane(hit, lane, trace_nearest(*accelerator, scene, get_lane(ray, lane))); });
  return hit;
}

__attribute__((noinline)) Mask CpuTracer::occluded_ray_by_ray(const SceneView& scene, const RayLanes& ray, Mask active,
                                                              CrossingList* crossings) const {
  Mask blocked = false;
  for_each_lane(active, [&](int lane) {
    BasicCrossingList<float> own(true);
    if (trace_occluded(*accelerator, scene, get_lane(ray, lane), &own)) return set_lane(blocked, lane, true);
    for (int row = 0; row < own.rows(); ++row) {
      const Hit& hit = own[row];
      crossings->add({hit.t, hit.primitive, hit.instance, hit.u, hit.v}, only_lane(lane));
    }
    if (own.rows() > 0) set_lane(crossings->complete_until, lane, own.complete_until);
  });
  return blocked;
}

// calloc leaves the pages of a large queue untouched until they are used, and most never are.
std::shared_ptr<void> CpuRunner::allocate(std::size_t bytes) {
  constexpr std::size_t alignment = 64;
  std::size_t room = bytes + alignment;
  const std::shared_ptr<void> memory(std::calloc(room, 1), std::free);
  void* start = memory.get();
  if (start == nullptr) throw std::bad_alloc();
  return {memory, std::align(alignment, bytes, start, room)};
}

void CpuRunner::launch(const AnyStage& stage, StageKind kind, Index count) {
  using Clock = std::chrono::steady_clock;
  const auto start = timed_ ? Clock::now() : Clock::time_point{};
  std::visit([&](const auto& chosen) { run_items(scene_, tracer_, chosen, count); }, stage);
  if (timed_) workload.seconds[static_cast<int>(kind)] += std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace wfrt::inline WFRT_TARGET
