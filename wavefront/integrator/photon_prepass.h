#pragma once

#include "wavefront/integrator/worker.h"

namespace wfrt::inline WFRT_TARGET {

// Shoots a scene's photons through the stages, and sorts them into maps.
class PhotonPrepass {
 public:
  // It does nothing for a plan without photons.
  PhotonPrepass(Workers& workers, const RenderPlan& plan, PixelSink& sink);

  // In the workers' memory, for as long as this lives.
  const PhotonMaps& maps() const { return maps_; }

 private:
  PhotonMap make_map(std::vector<Photon> photons, const PhotonSpread& spread);

  Storage storage_;
  PhotonMaps maps_;
};

}  // namespace wfrt::inline WFRT_TARGET
