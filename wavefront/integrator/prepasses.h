#pragma once

#include "wavefront/integrator/irradiance_prepass.h"
#include "wavefront/integrator/occlusion_prepass.h"
#include "wavefront/integrator/photon_prepass.h"

namespace wfrt::inline WFRT_TARGET {

// All that is traced before the first pixel. Each does nothing unless the plan needs it.
struct Prepasses {
  Prepasses(Workers& workers, const RenderPlan& plan, PixelSink& sink)
      : photons(workers, plan, sink), irradiance(workers, plan, photons.maps(), sink), occlusion(workers, plan, sink) {}

  PhotonPrepass photons;
  IrradiancePrepass irradiance;
  OcclusionPrepass occlusion;
};

}  // namespace wfrt::inline WFRT_TARGET
