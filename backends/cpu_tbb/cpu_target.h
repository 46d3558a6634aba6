// The part of the CPU backend that is compiled for each instruction set. Its factory is the only symbol that each of
// those builds shows: see cmake/Lanes.cmake.
#pragma once

#include <string>

#include "wavefront/accel/single_ray.h"
#include "wavefront/plan.h"

namespace wfrt {

class CpuTarget {
 public:
  virtual ~CpuTarget() = default;
  // On stats.threads threads of the current arena.
  virtual void render(const RenderPlan& plan, PixelSink& sink, RenderStats& stats) const = 0;
};

struct TargetScene {
  const SceneView& view;         // must outlive the target
  const AnyTracer* accelerator;  // null for Embree
  double expected_rays;
  const std::string& embree_isa;
};

using TargetFactory = CpuTarget*(const TargetScene& scene);
extern "C" TargetFactory wfrt_make_scalar_target, wfrt_make_avx2_target, wfrt_make_avx512_target;

}  // namespace wfrt
