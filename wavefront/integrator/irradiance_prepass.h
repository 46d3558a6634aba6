#pragma once

#include "wavefront/integrator/worker.h"

namespace wfrt::inline WFRT_TARGET {

// Fills the irradiance cache for a whole picture, whatever region of it is rendered.
//
// Passes look through ever finer grids over the picture. Each adds a record where those before reach too little. A
// record reaches in proportion to the distance of the geometry about it, so they crowd in corners and at contacts, and
// their number follows the scene rather than the picture's size.
class IrradiancePrepass {
 public:
  // It does nothing for a plan without radiosity.
  IrradiancePrepass(Workers& workers, const RenderPlan& plan, const PhotonMaps& photons, PixelSink& sink);

  // In the workers' memory, for as long as this lives.
  const IrradianceCache& cache() const { return cache_; }

 private:
  std::vector<IrradianceSite> find_sites(float spacing, Seed pass);
  std::vector<GatheredLight> gather(const std::vector<IrradianceSite>& sites, Index per_site);
  IrradianceRecord make_record(const IrradianceSite& site, const GatheredLight& light) const;
  void rebuild_cache();

  Workers& workers_;
  const RenderPlan& plan_;
  PhotonMaps photons_;
  float finest_spacing_ = 1, coarsest_spacing_ = 1;  // in pixels
  std::vector<IrradianceRecord> records_;
  Storage storage_;
  IrradianceCache cache_;
};

}  // namespace wfrt::inline WFRT_TARGET
