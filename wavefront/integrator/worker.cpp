#include "wavefront/integrator/worker.h"

#include <string>

namespace wfrt::inline WFRT_TARGET {

void Worker::attempt(const std::function<void(WavefrontIntegrator&)>& job) {
  const Workload before = runner.workload;
  for (;;) {
    if (!integrator_) {
      const std::size_t affordable = sizes_.wave_bytes / WavefrontIntegrator::bytes_per_ray(plan, capacities);
      integrator_.emplace(runner, plan, capacities, static_cast<Index>(clamp<std::size_t>(affordable, 1, sizes_.wave)));
    }
    try {
      return job(*integrator_);
    } catch (const QueueOverflow& overflow) {
      integrator_.reset();
      runner.workload.rays = before.rays;
      runner.workload.items = before.items;
      grow(overflow.queues);
    }
  }
}

void Worker::grow(std::uint32_t overflows) {
  constexpr Index most_interiors = 1024;
  const auto refuse = [](const char* what, Index limit) {
    throw RenderLimitError(std::string(what) + ": the limit is " + std::to_string(limit));
  };
  const auto raise = [&](Overflow bit, Index& capacity, Index limit, const char* what) {
    if ((overflows & bit) == 0) return;
    if (capacity >= limit) refuse(what, limit);
    capacity = min(max(2 * capacity, 1U), limit);
  };
  raise(layer_overflow, capacities.layers, max_blended_layers, "too many texture layers show at one point");
  raise(bounce_overflow, capacities.bounces, 2 * max_blended_layers, "too many rays leave one point");
  raise(interior_overflow, capacities.interiors, most_interiors, "a ray is within too many objects at once");
  raise(site_overflow, capacities.sites, max_blended_layers, "one ray leads to too many diffuse surfaces");
  if ((overflows & shadow_interior_overflow) != 0)
    refuse("a shadow ray is within too many objects that dim it", TransmittanceWalk::max_interiors);
}

}  // namespace wfrt::inline WFRT_TARGET
