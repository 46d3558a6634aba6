#pragma once

#include <functional>
#include <optional>

#include "wavefront/integrator/integrator.h"

namespace wfrt::inline WFRT_TARGET {

// How much a backend gives one worker at a time.
struct WorkSizes {
  Index wave = 0;
  std::size_t wave_bytes = 0;  // waves shrink to stay within this
  Index prepass_rays = 0;      // in a job of a prepass
};

// An integrator on one runner, whose queues grow to what the scene turns out to need.
class Worker {
 public:
  Worker(Runner& own_runner, const RenderPlan& render_plan, const WorkSizes& sizes)
      : runner(own_runner), plan(render_plan), capacities(plan.capacities), sizes_(sizes) {}

  // Runs a job, and runs it again for as long as it overflows a queue.
  void attempt(const std::function<void(WavefrontIntegrator&)>& job);

  Runner& runner;
  const RenderPlan& plan;
  QueueCapacities capacities;

 private:
  void grow(std::uint32_t overflows);

  WorkSizes sizes_;
  std::optional<WavefrontIntegrator> integrator_;
};

// A backend's workers: one for each thread of a CPU, or one for a GPU. They share their memory.
class Workers {
 public:
  virtual ~Workers() = default;
  virtual Worker& first() = 0;
  virtual const WorkSizes& sizes() const = 0;
  // Calls job(worker, n) for each n below `count`. Jobs start in order.
  virtual void for_each(Index count, const std::function<void(Worker&, Index)>& job) = 0;
};

}  // namespace wfrt::inline WFRT_TARGET
