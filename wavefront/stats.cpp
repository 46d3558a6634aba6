#include "wavefront/stats.h"

namespace wfrt {

void Workload::add_to(RenderStats& stats) const {
  if (stats.stages.empty())
    stats.stages = {{"generate"}, {"intersect"}, {"shade"}, {"shadow"}, {"reflect_refract"}, {"film"}};
  for (int kind = 0; kind < stage_kinds; ++kind) {
    stats.stages[kind].items += items[kind];
    stats.stages[kind].seconds += seconds[kind];
  }
  stats.rays.camera += rays.camera;
  stats.rays.shadow += rays.shadow;
  stats.rays.reflected += rays.reflected;
  stats.rays.refracted += rays.refracted;
  stats.rays.gathering += rays.gathering;
}

}  // namespace wfrt
