#pragma once

#include <array>

#include "wavefront/backend.h"
#include "wavefront/wave.h"

namespace wfrt {

// The work of one schedule or runner.
struct Workload {
  RayCounts rays;
  std::array<std::uint64_t, stage_kinds> items{};
  std::array<double, stage_kinds> seconds{};

  void count(StageKind kind, std::uint64_t n) { items[static_cast<int>(kind)] += n; }
  void add_to(RenderStats& stats) const;
};

}  // namespace wfrt
