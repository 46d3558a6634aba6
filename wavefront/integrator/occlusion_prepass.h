#pragma once

#include "wavefront/integrator/worker.h"

namespace wfrt::inline WFRT_TARGET {

// Fills the occlusion map for a whole picture, whatever region of it is rendered.
class OcclusionPrepass {
 public:
  // It does nothing for a plan with neither ambient occlusion nor a floor.
  OcclusionPrepass(Workers& workers, const RenderPlan& plan, PixelSink& sink);

  // In the workers' memory, for as long as this lives.
  const OcclusionMap& map() const { return map_; }

 private:
  Storage storage_;
  OcclusionMap map_;
};

}  // namespace wfrt::inline WFRT_TARGET
