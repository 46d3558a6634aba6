#pragma once

#include <array>

#include "wavefront/backend.h"

namespace wfrt {

// Statistics and profilers group the stages by these.
enum class StageKind { generate, intersect, shade, shadow, reflect_refract, film };
inline constexpr int stage_kinds = 6;

// The work of one integrator or runner.
struct Workload {
  RayCounts rays;
  std::array<std::uint64_t, stage_kinds> items{};
  std::array<double, stage_kinds> seconds{};

  void count(StageKind kind, std::uint64_t n) { items[static_cast<int>(kind)] += n; }
  void add_to(RenderStats& stats) const;
};

}  // namespace wfrt
